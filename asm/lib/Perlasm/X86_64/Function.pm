package Perlasm::X86_64::Function;

# One kernel under the System V convention: its entry, aligned frame, unwind notes and exit.
# On the way out it erases its frame and the vector registers.
use strict;
use warnings;
use Perlasm::X86_64::Block;

my $PAGE = 4096;

# saves  callee-saved registers that the body uses; %rbp is taken
# frame  the register that addresses the frame: %rsp, or another if there are routines
# Other options (class, sse, window, reserve) are the defaults of its blocks.
sub new {
    my ($class, $script, $name, %options) = @_;
    return bless {
        script   => $script,
        name     => $name,
        saves    => delete $options{saves} // [],
        base     => delete $options{frame} // '%rsp',
        defaults => \%options,
        size     => 0,
        lines    => [],
        routines => [],
    }, $class;
}

sub emit {
    my ($self, @lines) = @_;
    push @{ $self->{lines} }, @lines;
    return;
}

# Sets bytes of the frame aside, aligned for vectors.  Returns their offset, for address().
sub reserve {
    my ($self, $bytes) = @_;
    my $alignment = $bytes < 32 ? $bytes : 32;
    my $offset    = $self->{size} + -$self->{size} % $alignment;
    $self->{size} = $offset + $bytes;
    return $offset;
}

sub address {
    my ($self, $offset) = @_;
    return "$offset($self->{base})";
}

sub spill_slot {
    my ($self, $bytes, $index) = @_;
    return $self->address($self->{spill_slots}{$bytes}[$index] //= $self->reserve($bytes));
}

# Calls $write with a new Perlasm::X86_64::Block, and emits what it wrote.
sub block {
    my ($self, $write, %options) = @_;
    my $block = Perlasm::X86_64::Block->new(%{ $self->{defaults} }, %options, frame => $self, script => $self->{script});
    $write->($block);
    $self->emit($block->compile);
    return;
}

# Repeats what $write emits until the register $counter, which is set before, counts down to 0.
sub loop {
    my ($self, $counter, $write) = @_;
    my $top = $self->{script}->label('loop');
    $self->emit('.align 32', "$top:");
    $write->();
    $self->emit("\tdec\t$counter", "\tjnz\t$top");
    return;
}

# Calls a private routine that shares the frame.  $write emits its body, at the first call only.
sub call {
    my ($self, $name, $write) = @_;
    die "routines need a frame register other than %rsp\n" if $self->{base} eq '%rsp';
    my $symbol = "$self->{name}_$name";
    if (!$self->{written}{$name}++) {
        local $self->{lines} = [];
        $write->();
        push @{ $self->{routines} }, enclose($symbol, @{ $self->{lines} });
    }
    $self->emit("\tcall\t$symbol");
    return;
}

sub enclose {
    my ($symbol, @body) = @_;
    return (".type\t$symbol,\@abi-omnipotent", '.align 32', "$symbol:", '.cfi_startproc', @body,
        "\tret", '.cfi_endproc', ".size\t$symbol,.-$symbol");
}

sub open_frame {
    my ($self, $size) = @_;
    my @lines = ("\tpush\t%rbp", ".cfi_push\t%rbp", "\tmov\t%rsp,%rbp", ".cfi_def_cfa_register\t%rbp", "\tand\t\$-64,%rsp");

    # Touch each page in turn, so that a guard page cannot be stepped over.
    push @lines, ("\tsub\t\$$PAGE,%rsp", "\torq\t\$0,(%rsp)") x int($size / $PAGE);
    push @lines, "\tsub\t\$" . $size % $PAGE . ',%rsp';
    push @lines, "\tmov\t%rsp,$self->{base}" if $self->{base} ne '%rsp';
    return @lines;
}

# Vector register 0 is zero by now.  Leaves %rax, a return value, alone.
sub close_frame {
    my ($self, $size) = @_;
    my ($move, $zero, $step) = $self->uses_avx ? ('vmovdqa', '%ymm0', 32) : ('movdqa', '%xmm0', 16);
    my $top = $self->{script}->label('erase');
    return (
        "\tmov\t\$$size,%ecx", "$top:",
        (map { "\t$move\t$zero," . -$step * $_ . '(%rsp,%rcx)' } 1 .. 128 / $step),
        "\tsub\t\$128,%ecx", "\tjnz\t$top",
        "\tmov\t%rbp,%rsp", ".cfi_def_cfa_register\t%rsp", "\tpop\t%rbp", ".cfi_pop\t%rbp",
    );
}

sub mentions {
    my ($self, $pattern) = @_;
    return scalar grep { /$pattern/ } @{ $self->{lines} }, @{ $self->{routines} };
}

sub uses_avx {
    my ($self) = @_;
    return $self->mentions(qr/^\s*v/m);
}

sub erase_vectors {
    my ($self) = @_;
    return map { "\tvpxor\t%xmm$_,%xmm$_,%xmm$_" } 0 .. 15 if $self->uses_avx;
    return map { "\tpxor\t%xmm$_,%xmm$_" } 0 .. ($self->mentions(qr/%xmm/) ? 15 : $self->{size} ? 0 : -1);
}

sub end {
    my ($self) = @_;
    my $size   = $self->{size} + -$self->{size} % 128;
    my @saves  = @{ $self->{saves} };
    my @body   = (
        "\tendbranch",
        (map { ("\tpush\t$_", ".cfi_push\t$_") } @saves),
        $size ? $self->open_frame($size) : (),
        @{ $self->{lines} },
        $self->erase_vectors,
        $size           ? $self->close_frame($size) : (),
        $self->uses_avx ? "\tvzeroupper"            : (),
        (map { ("\tpop\t$_", ".cfi_pop\t$_") } reverse @saves),
    );
    $self->{script}->emit(".globl\t$self->{name}", ".hidden\t$self->{name}", enclose($self->{name}, @body), @{ $self->{routines} });
    return;
}

1;
