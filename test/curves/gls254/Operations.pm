package Operations;

# The body of field.c's operations_fn: each operation of a field emitter, on a pair from a table.
use strict;
use warnings;
use Exporter qw(import);

our @EXPORT_OK = qw(operations);

sub operations {
    my ($m, $out, $pairs, $digits) = @_;
    my @ways  = 0 .. $m->ways - 1;
    my $write = sub {
        my ($f) = @_;
        my @digits = map { $f->vector->digit($m->address($digits, $_)) } @ways;
        my ($x, $y) = $f->scan($m->place($pairs), 64, @digits);
        my $norm    = $f->to_subfield($f->mul($y, $f->conjugate($y)));
        my @results = (
            $f->mul($x, $y),
            $f->square($x),
            $f->conjugate($x),
            $f->times_u($x),
            $f->times_uu($x),
            $f->add($x, $f->shifted($x, 27)),
            $f->add($f->product($x, $y), $f->product($x, $x), $y, $f->shifted($y, 54)),
            $f->scale($x, $f->subfield->square($norm)),
        );
        for my $i (0 .. $#results) {
            $f->store($results[$i], map { $m->place($out, 32 * ($i + $_ * @results)) } @ways);
        }
        return;
    };
    return $m->step($write);
}

1;
