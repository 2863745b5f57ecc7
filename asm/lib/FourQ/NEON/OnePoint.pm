package FourQ::NEON::OnePoint;

# FourQ::OnePoint on NEON.
use strict;
use warnings;
use parent 'FourQ::OnePoint';
use FourQ::NEON::Quad;
use P127::NEON::Lanes qw(combine);

# A quad of up to four elements.  Each may have one constant among its terms.
sub gather {
    my ($self, @elements) = @_;
    my @constants = ([0, 0]) x 4;
    for my $lane (0 .. $#elements) {
        my @found = grep { defined } map { $_->[1]{constant} } $elements[$lane]->terms;
        die "a sum has two constants\n" if @found > 1;
        $constants[$lane] = $found[0]   if @found;
    }
    my $constants = FourQ::NEON::Quad->constant($self->{block}, @constants);
    my @parts;
    for my $part (0, 1) {
        my @sums;
        for my $lane (0 .. $#elements) {
            push @sums, [
                map {
                    [$_->[0], (($_->[1]{quad} // $constants)->parts)[$part], $_->[1]{lane} // $lane]
                } $elements[$lane]->terms
            ];
        }
        push @parts, combine(@sums);
    }
    return FourQ::NEON::Quad->of_parts(@parts);
}

1;
