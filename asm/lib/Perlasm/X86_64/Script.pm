package Perlasm::X86_64::Script;

# A perlasm script for x86-64.
use strict;
use warnings;
use parent 'Perlasm::Script';
use Perlasm::X86_64::Function;

# Calls $write with a new Perlasm::X86_64::Function, made with the options given, and with the
# registers of its six arguments.
sub function {
    my ($self, $name, $write, %options) = @_;
    my $function = Perlasm::X86_64::Function->new($self, $name, %options);
    $write->($function, qw(%rdi %rsi %rdx %rcx %r8 %r9));
    $function->end;
    return;
}

sub translator {
    return 'x86_64-xlate.pl';
}

sub constant_section {
    return ('.section .rodata', '.align 32');
}

# Without this note the linker makes the stack executable.
sub trailer {
    my ($self) = @_;
    return $self->flavour eq 'elf' ? '.section .note.GNU-stack,"",@progbits' : ();
}

1;
