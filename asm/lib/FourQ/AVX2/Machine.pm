package FourQ::AVX2::Machine;

# FourQ::Machine with its point in ymm0 to ymm4.  Clobbers %rax.
use strict;
use warnings;
use parent 'FourQ::Machine';
use FourQ::AVX2::Memory qw(place);
use FourQ::AVX2::OnePoint;

use constant {
    QUAD         => 'FourQ::AVX2::Quad',
    ONE_POINT    => 'FourQ::AVX2::OnePoint',
    SLOT_POINTER => '%rax',
};

sub point_registers {
    return map { "%ymm$_" } 0 .. 4;
}

sub point_at {
    my ($self, $slot, $register) = @_;
    $self->{function}->emit("\tlea\t" . $self->slot($slot)->(0) . ",$register");
    return place($register);
}

sub read_quad {
    my ($self, @arguments) = @_;
    return FourQ::AVX2::Memory::read_quad(@arguments);
}

sub write_quad {
    my ($self, @arguments) = @_;
    return FourQ::AVX2::Memory::write_quad(@arguments);
}

1;
