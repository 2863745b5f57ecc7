package Perlasm::X86_64::Function;

# One kernel under the System V convention: its entry, aligned frame, unwind notes and exit.
# On the way out it erases its frame and the vector registers.
use strict;
use warnings;
use parent 'Perlasm::Function';
use Perlasm::X86_64::Block;

use constant { BLOCK => 'Perlasm::X86_64::Block', VECTOR_BYTES => 32 };

my $PAGE = 4096;

# saves  callee-saved registers that the body uses; %rbp is taken
# frame  the register that addresses the frame: %rsp, or another if there are routines
# Other options (class, sse, window, reserve) are the defaults of its blocks.
sub new {
    my ($class, $script, $name, %options) = @_;
    my %own  = (saves => delete $options{saves} // [], base => delete $options{frame} // '%rsp');
    my $self = $class->SUPER::new($script, $name, %options);
    @{$self}{ keys %own } = values %own;
    return $self;
}

sub address {
    my ($self, $offset) = @_;
    return "$offset($self->{base})";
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

sub assign_text {
    my ($self, $register, $number) = @_;
    return "\tmov\t\$$number,$register";
}

sub call_text {
    my ($self, $symbol) = @_;
    die "routines need a frame register other than %rsp\n" if $self->{base} eq '%rsp';
    return "\tcall\t$symbol";
}

sub enclose {
    my ($self, $symbol, @body) = @_;
    return (".type\t$symbol,\@abi-omnipotent",
        '.align 32', "$symbol:",     '.cfi_startproc', @body,
        "\tret",     '.cfi_endproc', ".size\t$symbol,.-$symbol");
}

sub open_frame {
    my ($self, $size) = @_;
    my @lines = (
        "\tpush\t%rbp",     ".cfi_push\t%rbp",
        "\tmov\t%rsp,%rbp", ".cfi_def_cfa_register\t%rbp",
        "\tand\t\$-64,%rsp"
    );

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
        "\tmov\t\$$size,%ecx",
        "$top:",
        (map { "\t$move\t$zero," . -$step * $_ . '(%rsp,%rcx)' } 1 .. 128 / $step),
        "\tsub\t\$128,%ecx",
        "\tjnz\t$top",
        "\tmov\t%rbp,%rsp",
        ".cfi_def_cfa_register\t%rsp",
        "\tpop\t%rbp",
        ".cfi_pop\t%rbp",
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
    return
        map { "\tpxor\t%xmm$_,%xmm$_" }
        0 .. ($self->mentions(qr/%xmm/) ? 15 : $self->{size} ? 0 : -1);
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
    $self->{script}->emit(
        ".globl\t$self->{name}",              ".hidden\t$self->{name}",
        $self->enclose($self->{name}, @body), @{ $self->{routines} }
    );
    return;
}

1;
