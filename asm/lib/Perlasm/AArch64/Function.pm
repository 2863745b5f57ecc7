package Perlasm::AArch64::Function;

# One AArch64 kernel: its landing pad, frame, unwind notes and exit.  It saves the callee-saved
# registers that the body mentions, and on the way out erases its frame and the vector registers.
#
# The body may use any general register but x15 (the constants), x18, x29 and x30.
use strict;
use warnings;
use parent 'Perlasm::Function';
use List::Util qw(pairs uniq);
use Perlasm::AArch64::Block;

use constant { BLOCK => 'Perlasm::AArch64::Block', VECTOR_BYTES => 16 };

my $PAGE = 4096;

# Older assemblers know these only as hints, and older CPUs ignore them.
my ($BTI_C, $PACIASP, $AUTIASP) = map { "\thint\t#$_" } 34, 25, 29;

sub address {
    my ($self, $offset) = @_;
    return "[sp,#$offset]";
}

# Repeats what $write emits until the register $counter, which is set before, counts down to 0.
sub loop {
    my ($self, $counter, $write) = @_;
    my $top = $self->{script}->label('loop');
    $self->emit('.align 4', "$top:");
    $write->();
    $self->emit("\tsub\t$counter,$counter,#1", "\tcbnz\t$counter,$top");
    return;
}

sub assign_text {
    my ($self, $register, $number) = @_;
    return "\tmov\t$register,#$number";
}

sub call_text {
    my ($self, $symbol) = @_;
    die "a routine cannot call another\n" if $self->{in_routine};
    return "\tbl\t$symbol";
}

sub enclose {
    my ($self, $symbol, @body) = @_;
    return (".type\t$symbol,%function", '.align 4', "$symbol:", '.cfi_startproc', @body,
        "\tret", '.cfi_endproc', ".size\t$symbol,.-$symbol");
}

# The numbers of the registers that the body names with one of these letters.
sub mentioned {
    my ($self, $letters) = @_;
    my @numbers = sort { $a <=> $b } uniq map { /\b[$letters](\d+)\b/g } @{ $self->{lines} },
        @{ $self->{routines} };
    return @numbers;
}

# Pairs of registers for the frame to hold, the frame record first.
sub saved_pairs {
    my ($self)  = @_;
    my %general = map { $_ => 1 } $self->mentioned('xw');
    my %vector  = map { $_ => 1 } $self->mentioned('vqd');
    return (
        [qw(x29 x30)],
        (
            map  { ["x$_->[0]", "x$_->[1]"] }
            grep { $general{ $_->[0] } || $general{ $_->[1] } } pairs 19 .. 28
        ),
        (
            map      { ["d$_->[0]", "d$_->[1]"] }
                grep { $vector{ $_->[0] } || $vector{ $_->[1] } } pairs 8 .. 15
        ),
    );
}

sub open_frame {
    my ($self, $size, @pairs) = @_;
    my $top   = 16 * @pairs;
    my @lines = (
        $PACIASP, '.cfi_negate_ra_state', "\tstp\tx29,x30,[sp,#-$top]!", ".cfi_def_cfa_offset\t$top"
    );
    for my $i (0 .. $#pairs) {
        my ($first, $other) = @{ $pairs[$i] };
        push @lines, "\tstp\t$first,$other,[sp,#" . (16 * $i) . ']' if $i;
        push @lines, ".cfi_offset\t$first," . (16 * $i - $top),
            ".cfi_offset\t$other," . (16 * $i + 8 - $top);
    }
    push @lines, "\tmov\tx29,sp", ".cfi_def_cfa\tx29,$top";

    # Touch each page in turn, so that a guard page cannot be stepped over.
    push @lines, ("\tsub\tsp,sp,#$PAGE", "\tstr\txzr,[sp]") x int($size / $PAGE);
    return @lines, "\tsub\tsp,sp,#" . ($size % $PAGE);
}

sub close_frame {
    my ($self, $size, @pairs) = @_;
    my @lines;
    if ($size) {
        my $erase = $self->{script}->label('erase');
        push @lines, "\tmov\tx9,#" . ($size / 64), "$erase:",
            (map { "\tstp\txzr,xzr,[sp,#$_]" } 16, 32, 48),
            "\tstp\txzr,xzr,[sp],#64", "\tsub\tx9,x9,#1", "\tcbnz\tx9,$erase";
    }
    my $top = 16 * @pairs;
    return (
        @lines,
        ".cfi_def_cfa\tsp,$top",
        (map { "\tldp\t$pairs[$_][0],$pairs[$_][1],[sp,#" . (16 * $_) . ']' } 1 .. $#pairs),
        "\tldp\tx29,x30,[sp],#$top",
        ".cfi_def_cfa_offset\t0",
        (map { ".cfi_restore\t$_" } map { @{$_} } @pairs),
        $AUTIASP,
        '.cfi_negate_ra_state',
    );
}

# Writes the function out.  If it uses the register $pool, that points to $pool_label.
sub end {
    my ($self, $pool, $pool_label) = @_;
    my $size      = $self->{size} + -$self->{size} % 64;
    my @pairs     = $self->saved_pairs;
    my $has_frame = $size || @pairs > 1 || @{ $self->{routines} };
    my $uses_pool = grep { "x$_" eq $pool } $self->mentioned('x');
    my @body      = (
        $has_frame ? $self->open_frame($size, @pairs)                                      : $BTI_C,
        $uses_pool ? ("\tadrp\t$pool,$pool_label", "\tadd\t$pool,$pool,:lo12:$pool_label") : (),
        @{ $self->{lines} },
        (map { "\tmovi\tv$_.16b,#0" } $self->mentioned('vqd')),
        $has_frame ? $self->close_frame($size, @pairs) : (),
    );
    $self->{script}->emit(
        ".globl\t$self->{name}",              ".hidden\t$self->{name}",
        $self->enclose($self->{name}, @body), @{ $self->{routines} }
    );
    return;
}

1;
