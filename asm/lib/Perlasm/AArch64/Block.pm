package Perlasm::AArch64::Block;

# NEON instructions for Perlasm::Block.  Its values are the registers v0 to v31.
use strict;
use warnings;
use parent 'Perlasm::Block';
use Perlasm::AArch64::Instructions qw(form_of);
use Perlasm::AArch64::InOrder      qw(reorder);

my %PER_REGISTER = ('.byte' => 16, '.long' => 4, '.quad' => 2);

sub default_class {
    return 'v';
}

sub class_of {
    return 'v';
}

sub size_of {
    return 16;
}

sub issue_width {
    return 2;
}

# The allocator takes the last free one.  Making that the one longest unused lets reorder() move
# loads early.
sub registers {
    my ($self) = @_;
    return @{ $self->{by_age} //= [map { "v$_" } 8 .. 15, reverse 0 .. 7, 16 .. 31] };
}

sub line {
    my ($self, $mnemonic, @operands) = @_;
    my $text = join ',', @operands;
    my %used = map { ("v$_" => 1) } $text =~ /\b[vq](\d+)/g;
    $self->{by_age} = [sort(keys %used), grep { !$used{$_} } $self->registers];
    return "\t$mnemonic\t$text";
}

sub move_text {
    my ($self, $to, $from) = @_;
    return $self->line('mov', "$to.16b", "$from.16b");
}

sub load_text {
    my ($self, $to, $address) = @_;
    return $self->line('ldr', $to =~ tr/v/q/r, $address);
}

sub store_text {
    my ($self, $address, $from) = @_;
    return $self->line('str', $from =~ tr/v/q/r, $address);
}

# One instruction, named with its result's arrangement; that of the sources follows from it.
#   op('sub.4s', $x, $y)            x - y
#   op('smlal2.2d', $sum, $x, $y)   an instruction that accumulates takes the old value first
#   op('shrn.2s', $x, 26)           numbers are immediates
#   op('smull.2d', $x, [$y, 3])     lane 3 of y
#   op('dup.4s', 'w9')              other strings pass through; reorder() takes them as constant
sub op {
    my ($self, $name, @sources) = @_;
    my ($mnemonic, $arrangement) = split /[.]/, $name;
    my $form  = form_of($mnemonic);
    my $inner = $form->{sources} ? $form->{sources}{$arrangement} : $arrangement;
    my @suffixes =
        map {
        ref($_) eq 'ARRAY' ? q{.} . substr($inner, -1) . "[$_->[1]]" : ref($_) ? ".$inner" : q{}
        } @sources;
    return scalar $self->instruction(
        mnemonic => $mnemonic,
        key      => "$name @suffixes",
        sources  => [map { ref($_) eq 'ARRAY' ? $_->[0] : $_ } @sources],
        results  => ['v'],
        tied     => $form->{accumulates} ? [[0]] : [],
        latency  => $form->{latency},
        pipes    => ['neon'],
        render   => sub {
            my ($results, $operands) = @_;
            my @operands =
                map { ($operands->[$_] =~ s/^(?=-?\d)/#/r) . $suffixes[$_] } 0 .. $#suffixes;
            shift @operands                 if $form->{accumulates};
            $operands[0] = "{$operands[0]}" if $mnemonic =~ /^tb[lx]$/;
            return $self->line($mnemonic, "$results->[0].$arrangement", @operands);
        },
    );
}

# A vector constant.  The numbers repeat to fill the register: ('.quad', 1) is 1 in both lanes.
sub constant {
    my ($self, $name, $directive, @numbers) = @_;
    my $count = $PER_REGISTER{$directive};
    return $self->memory(
        $self->{script}->pooled($name, $directive, map { $numbers[$_ % @numbers] } 0 .. $count - 1)
    );
}

# Of the values, whose number is a power of two, the one that the low bits of $index select in
# each 32-bit lane.  It reads them all, so the index may be secret.
sub choose {
    my ($self, $index, @values) = @_;
    return $values[0] if @values == 1;
    my $half = @values / 2;
    my @best = map { $self->choose($index, @values[$_ .. $_ + $half - 1]) } 0, $half;
    my $mask = $self->op('cmtst.4s', $index, $self->constant('bit', '.long', $half));
    return $self->op('bit.16b', @best, $mask);
}

sub compile {
    my ($self) = @_;
    return reorder($self->SUPER::compile);
}

1;
