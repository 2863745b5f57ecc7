package FourQ::NEON::Machine;

# FourQ::Machine with its point in v0 to v9.  Clobbers x14.
use strict;
use warnings;
use parent 'FourQ::Machine';
use FourQ::NEON::OnePoint;
use FourQ::NEON::Quad;
use P127::NEON::Memory qw(place read_limbs write_limbs);

use constant {
    QUAD         => 'FourQ::NEON::Quad',
    ONE_POINT    => 'FourQ::NEON::OnePoint',
    SLOT_POINTER => 'x14',
};

sub point_registers {
    return map { "v$_" } 0 .. 9;
}

sub point_at {
    my ($self, $slot, $register) = @_;
    $self->{function}->emit("\tadd\t$register,sp,#" . $self->offset_of($slot));
    return place($register);
}

sub read_quad {
    my ($self, $block, $place, $size) = @_;
    return QUAD->new($block, [read_limbs($block, $place, 10)], $size);
}

sub write_quad {
    my ($self, $block, $place, $size, $quad) = @_;
    return write_limbs($block, $place, $quad->limbs_within($size));
}

1;
