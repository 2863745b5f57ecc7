package Perlasm::X86_64::Block;

# Vector instructions of x86-64 for Perlasm::Block.  The values of a block are all ymm registers
# or, with the option class => 'xmm', all xmm ones.  Class 'gp' serves for scalar groups.
use strict;
use warnings;
use parent 'Perlasm::Block';

# Zen 3's vector pipes, and the latency and operand forms of each instruction.
my @ANY      = (pipes => [qw(p1 p2 p3 p0)]);
my @MULTIPLY = (pipes => [qw(p0 p3)]);
my @SHUFFLE  = (pipes => [qw(p1 p2)]);
my @FLOAT    = (pipes => [qw(p0 p1)]);
my @EITHER   = (fold  => [0, 1], commutes => 1);
my @SECOND   = (fold  => [1]);
my @ONLY     = (fold  => [0], unary => 1);

my %BYTES = ('.byte' => 1, '.long' => 4, '.quad' => 8);
my %INSTRUCTIONS;

sub define {
    my ($mnemonics, @fields) = @_;
    $INSTRUCTIONS{$_} = {@fields} for split q{ }, $mnemonics;
    return;
}

define('paddd paddq pand por pxor pcmpeqb xorpd',     @ANY,      @EITHER);
define('psubd psubq pblendd blendpd',                 @ANY,      @SECOND);
define('psignd',                                      @MULTIPLY, @SECOND);
define('pmuldq',                                      @MULTIPLY, @EITHER, latency => 3);
define('pclmulqdq',                                   @MULTIPLY, @SECOND, latency => 4, busy => 4);
define('pslld psrld psrad psllq psrlq pslldq psrldq', @SHUFFLE);
define('psllvd psllvq pshufb palignr shufpd',         @SHUFFLE, @SECOND);
define('punpckldq punpckhdq punpcklqdq punpckhqdq',   @SHUFFLE, @SECOND);
define('pshufd permilpd',                             @SHUFFLE, @ONLY);
define('perm2i128',                                   pipes => ['p1'], @SECOND, latency => 3);
define('permq',                                       pipes => ['p1'], @ONLY,   latency => 6);
define('permd',                                       pipes => ['p1'], @SECOND, latency => 8);
define('blendvpd',                                    @FLOAT, @SECOND);
define('addpd',                                       pipes => [qw(p2 p3)], @EITHER, latency => 3);
define('subpd addsubpd',                              pipes => [qw(p2 p3)], @SECOND, latency => 3);
define('mulpd',                                       @FLOAT, @EITHER, latency => 3);

sub default_class {
    my ($self) = @_;
    return $self->{class} // 'ymm';
}

sub registers {
    my ($self, $class) = @_;
    return map { "%$_" } qw(rax rbx rcx rdx rsi rdi r8 r9 r10 r11 r12 r13 r14 r15)
        if $class eq 'gp';
    return map { "%$class$_" } 0 .. 15;
}

sub class_of {
    my ($self, $register) = @_;
    return $register =~ /^%([xy]mm)/ ? $1 : 'gp';
}

sub size_of {
    my ($self, $class) = @_;
    return { ymm => 32, xmm => 16, gp => 8 }->{$class};
}

sub issue_width {
    return 6;
}

# With the option sse => 1, vector instructions take their two-operand form from before AVX.
sub move_mnemonic {
    my ($self, $register, $suffix) = @_;
    return 'mov' if $self->class_of($register) eq 'gp';
    return ($self->{sse} ? q{} : 'v') . "movdq$suffix";
}

sub move_text {
    my ($self, $to, $from) = @_;
    return "\t" . $self->move_mnemonic($to, 'a') . "\t$from,$to";
}

sub load_text {
    my ($self, $to, $address) = @_;
    return "\t" . $self->move_mnemonic($to, 'u') . "\t$address,$to";
}

sub store_text {
    my ($self, $address, $from) = @_;
    return "\t" . $self->move_mnemonic($from, 'u') . "\t$from,$address";
}

sub line {
    my ($mnemonic, @operands) = @_;
    return "\t$mnemonic\t" . join ',', map { /^-?\d+$/ ? "\$$_" : $_ } reverse @operands;
}

sub in_memory {
    my ($operand) = @_;
    return $operand =~ /[(]/ ? 1 : 0;
}

# One instruction, by its AVX name.  Sources come in Intel's order, which is the formula's:
# op('vpsubq', $x, $y) is x - y, and op('vpsrlq', $x, 26) is x >> 26.
sub op {
    my ($self, $mnemonic, @sources) = @_;
    my $name = $mnemonic =~ s/^v//r;
    my $form = $INSTRUCTIONS{$name} // die "$mnemonic is not in the table\n";
    my %spec = (%{$form}, mnemonic => $mnemonic, key => $mnemonic, sources => \@sources);
    return $self->sse_op($name, %spec) if $self->{sse};
    return scalar $self->instruction(
        %spec,
        render => sub {
            my ($result, @operands) = ($_[0][0], @{ $_[1] });
            @operands = reverse @operands if $form->{commutes} && in_memory($operands[0]);
            return line($mnemonic, $result, @operands);
        },
    );
}

# SSE faults on an unaligned operand in memory, so only the frame and constants are used in place.
sub sse_op {
    my ($self, $name, %spec) = @_;
    my @aligned = grep { ($spec{sources}[$_]{home} // '(%rsp)') =~ /[(]%r(?:ip|sp)[)]/ }
        @{ $spec{fold} // [] };
    return scalar $self->instruction(
        %spec,
        fold   => \@aligned,
        tied   => $spec{unary} ? [] : [$spec{commutes} ? [0, 1] : [0]],
        render => sub {
            my ($result, @operands) = ($_[0][0], @{ $_[1] });
            return line($name, $result, @operands) if $spec{unary};
            return line($name, $operands[0] eq $result ? @operands : reverse @operands);
        },
    );
}

# x*y + z on doubles, rounded once.  $kind is fmadd, fmsub (x*y - z), fnmadd (z - x*y) or fnmsub.
sub fma {
    my ($self, $kind, @sources) = @_;
    return scalar $self->instruction(
        @FLOAT,
        mnemonic => $kind,
        key      => $kind,
        sources  => \@sources,
        latency  => 4,
        fold     => [0, 1, 2],
        tied     => [[2, 0, 1]],
        render   => sub {
            my ($result, $x, $y, $z) = ($_[0][0], @{ $_[1] });
            ($x, $y) = ($y, $x) if $z eq $result ? in_memory($x) : $x ne $result;
            return line("v${kind}231pd", $z, $x, $y) if $z eq $result;
            return line("v${kind}132pd", $x, $z, $y) if in_memory($y);
            return line("v${kind}213pd", $x, $y, $z);
        },
    );
}

# Of the values, whose number is a power of two, the one that $index selects in each 64-bit lane,
# from bit $lowest up.  It reads them all, so the index may be secret.
sub choose {
    my ($self, $index, $lowest, @values) = @_;
    return $values[0] if @values == 1;
    my $half = @values / 2;
    my @best = map { $self->choose($index, $lowest, @values[$_ .. $_ + $half - 1]) } 0, $half;
    my $bit  = $lowest + length(sprintf '%b', $half) - 1;
    return $self->op('vblendvpd', @best, $self->op('vpsllq', $index, 63 - $bit));
}

# A load that does more than copy, such as vpbroadcastb.  The block must not store to the address.
sub load_with {
    my ($self, $mnemonic, $address) = @_;
    return scalar $self->instruction(
        mnemonic => $mnemonic,
        key      => $mnemonic,
        sources  => [$address],
        latency  => 8,
        render   => sub { line($mnemonic, $_[0][0], $address) },
    );
}

# A vector constant.  The numbers repeat to fill the register: ('.quad', 1) is 1 in every lane.
sub constant {
    my ($self, $name, $directive, @numbers) = @_;
    my $count = $self->size_of($self->default_class) / $BYTES{$directive};
    @numbers = map { $numbers[$_ % @numbers] } 0 .. $count - 1;
    my $value = $self->memory($self->{script}->constant($name, $directive, @numbers) . '(%rip)');
    $value->{numbers} = \@numbers;
    return $value;
}

1;
