package GLS254::Field;

# The gf254 of src/field/gf254.h: the interface that GLS254::Formulas is written against, and the
# part of it that does not depend on the layout.
#
# An element is a list of vectors.  products() and shifted() return unreduced terms instead, for
# add() to sum and then reduce once.  A place is a function from an offset to an address.
#
# A subclass for each layout supplies:
#   products([x, y], ...), square(x), conjugate(x), times_u(x), times_uu(x)
#   reduce(terms)             from a hash of lists, the lists of vectors that sum to an element
#   read_part(place), from_memory(vectors), store(x, place)
#   to_subfield(x), scale(x, vector)
use strict;
use warnings;
use GLS254::Subfield;

sub new {
    my ($class, $vector) = @_;
    return bless { vector => $vector, subfield => GLS254::Subfield->new($vector) }, $class;
}

sub vector {
    my ($self) = @_;
    return $self->{vector};
}

sub subfield {
    my ($self) = @_;
    return $self->{subfield};
}

# How many independent elements the emitter handles side by side.
sub ways {
    return 1;
}

# The sum of elements and unreduced terms.
sub add {
    my ($self, @terms) = @_;
    my %unreduced;
    for my $term (grep { ref eq 'HASH' } @terms) {
        push @{ $unreduced{$_} }, @{ $term->{$_} } for keys %{$term};
    }
    my @elements = (@{ delete $unreduced{plain} // [] }, grep { ref eq 'ARRAY' } @terms);
    my @reduced  = %unreduced ? $self->reduce(\%unreduced) : map { [] } @{ $elements[0] };
    for my $i (0 .. $#reduced) {
        $reduced[$i] = $self->{vector}->sum(@{ $reduced[$i] }, map { $_->[$i] } @elements);
    }
    return \@reduced;
}

# The reduced products of several pairs.
sub multiply {
    my ($self, @pairs) = @_;
    return map { $self->add($_) } $self->products(@pairs);
}

sub mul {
    my ($self, $x, $y) = @_;
    return $self->add($self->products([$x, $y]));
}

# x*z^bits, unreduced, for bits from 1 to 63.
sub shifted {
    my ($self, $x, $bits) = @_;
    my $v = $self->{vector};
    return { plain => [[map { $v->shift_left($_, $bits) } @{$x}]], times_t => [[map { $v->shift_right($_, 64 - $bits) } @{$x}]] };
}

# The sums that Karatsuba's method needs of a factor, beside the factor itself.
sub sums {
    my ($self, $x) = @_;
    return @{ $self->{sums}{$x}[1] } if $self->{sums}{$x};
    return $self->sums_of($x);
}

# x + y, to be a factor as both x and y are: its sums then come cheaply from theirs.
sub add_factors {
    my ($self, $x, $y) = @_;
    my ($sum, $of_x, $of_y) = ($self->add($x, $y), [$self->sums($x)], [$self->sums($y)]);
    $self->{sums}{$sum} = [$sum, $self->add($of_x, $of_y)];
    return $sum;
}

sub choose {
    my ($self, $condition, $if_set, $if_clear) = @_;
    return [map { $self->{vector}->choose($condition, $if_set->[$_], $if_clear->[$_]) } 0 .. $#{$if_set}];
}

sub digit {
    my ($self, $address) = @_;
    return $self->{vector}->digit($address);
}

sub one {
    my ($self) = @_;
    return $self->from_memory(($self->{vector}->constant('one', 1, 0, 0, 0)) x $self->width);
}

sub load {
    my ($self, $place) = @_;
    return $self->from_memory(map { $self->read_part($place, $_) } 0 .. $self->width - 1);
}

# The element at one of 2^n places, by n conditions, the lowest bit first.  It reads them all.
sub scan {
    my ($self, $conditions, @places) = @_;
    my @found;
    for my $part (0 .. $self->width - 1) {
        push @found, $self->scan_part($conditions, $part, @places);
    }
    return $self->from_memory(@found);
}

sub scan_part {
    my ($self, $conditions, $part, @places) = @_;
    return $self->read_part($places[0], $part) if @places == 1;
    my @lower = @{$conditions};
    my $top   = pop @lower;
    my $clear = $self->scan_part(\@lower, $part, splice @places, 0, @places / 2);
    return $self->{vector}->choose($top, $self->scan_part(\@lower, $part, @places), $clear);
}

1;
