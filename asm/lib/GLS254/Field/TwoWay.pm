package GLS254::Field::TwoWay;

# Two interleaved elements side by side, one in each lane.  A product then takes four and a half
# multiplications instead of six, and nothing crosses between the lanes.
use strict;
use warnings;
use parent 'GLS254::Field::Interleaved';

sub ways {
    return 2;
}

sub digit {
    my ($self, $address) = @_;
    return $self->{vector}->digit_pair($address);
}

# Both lanes read the same element.
sub read_part {
    my ($self, $place, $part) = @_;
    return $self->{vector}->load_lane($place->(16 * $part));
}

# Takes a place for each lane.
sub store {
    my ($self, $x, @places) = @_;
    my $v = $self->{vector};
    my ($c1, $c2) = $self->transpose(@{$x});
    $v->store($v->pick_lanes($c1, $_, $c2, $_), $places[$_]->(0)) for 0, 1;
    return;
}

1;
