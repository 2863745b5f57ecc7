package Perlasm::AArch64::Script;

# A perlasm script for AArch64.
use strict;
use warnings;
use parent 'Perlasm::Script';
use Perlasm::AArch64::Function;

my ($POOL_LABEL, $POOL_REGISTER) = ('.Lconstants', 'x15');

# Calls $write with a new Perlasm::AArch64::Function, made with the options given, and with the
# registers of its six arguments.
sub function {
    my ($self, $name, $write, %options) = @_;
    my $function = Perlasm::AArch64::Function->new($self, $name, %options);
    $write->($function, map { "x$_" } 0 .. 5);
    $function->end($POOL_REGISTER, $POOL_LABEL);
    return;
}

# The address of 16 bytes of read-only data.  They all lie in one pool, which x15 points to.
sub pooled {
    my ($self, $name, $directive, @numbers) = @_;
    my $line = "$directive\t" . join ',', @numbers;
    $self->{pool}{$line} //= do {
        push @{ $self->{data} }, $self->{pool_item} = [$POOL_LABEL, q{}] if !$self->{pool_item};
        $self->{pool_item}[1] .= "$line\t// $name\n";
        16 * $self->{pool_size}++;
    };
    return "[$POOL_REGISTER,#$self->{pool}{$line}]";
}

sub translator {
    return 'arm-xlate.pl';
}

sub constant_section {
    return ('.rodata', '.align 4');
}

# Without these notes the linker makes the stack executable, and turns BTI off for the module.
sub trailer {
    my ($self) = @_;
    return if $self->flavour ne 'linux64';
    return <<'___';
.section .note.GNU-stack,"",%progbits
.section .note.gnu.property,"a"
.align 3
.long	4,16,5			// the lengths, and NT_GNU_PROPERTY_TYPE_0
.byte	0x47,0x4e,0x55,0	// "GNU"
.long	0xc0000000,4,3,0	// the features: BTI and PAC
___
}

1;
