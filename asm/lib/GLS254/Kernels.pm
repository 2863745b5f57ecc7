package GLS254::Kernels;

# The bodies of the functions in src/curves/gls254/kernels.h, for any GLS254::Machine $m.  Each
# takes the registers of its arguments.  Secrets never leave vector registers and memory.
#
# A result is stored in a step of its own where it may overwrite an operand.
use strict;
use warnings;
use Exporter         qw(import);
use GLS254::Formulas qw(switch_s_and_r double_thrice_and_add add_affine signed_entry
    open_sum open_sums close_sum close_difference);

our @EXPORT_OK = qw(bodies);

# As in recode.h, point.h and gf254.h.
use constant {
    ELEMENT_BYTES => 32,
    AFFINE_BYTES  => 64,
    POINT_BYTES   => 128,
    MATRIX_BYTES  => 2048,
    TABLE_SIDE    => 4,
    TABLE_BYTES   => 1024,
    PSI_BIT       => 6,
    NEGATE_BIT    => 7,
    ROWS          => 26,
    ROW_DIGITS    => 32,
};

sub load_elements {
    my ($m, $f, $base, $count) = @_;
    return map { $f->load($m->place($base, ELEMENT_BYTES * $_)) } 0 .. $count - 1;
}

# With two ways, the second goes to the next point.
sub store_elements {
    my ($m, $f, $base, @elements) = @_;
    for my $i (0 .. $#elements) {
        $f->store($elements[$i],
            map { $m->place($base, POINT_BYTES * $_ + ELEMENT_BYTES * $i) } 0 .. $m->ways - 1);
    }
    return;
}

sub store_result {
    my ($m, $base) = @_;
    return $m->step(sub { store_elements($m, shift, $base, @_) });
}

sub multiply {
    my ($m, $r, $x, $y) = @_;
    $m->step(
        sub {
            $_[0]->mul(map { load_elements($m, $_[0], $_, 1) } $x, $y);
        }
    );
    return store_result($m, $r);
}

# Itoh and Tsujii's chain in the subfield, from x to x^(2^14 - 1).
sub power_14 {
    my ($subfield, $x) = @_;
    my %power = (1 => $x);
    my $ones  = 1;
    for my $more (1, 1, 3, 1, 7) {
        $x = $subfield->square($x) for 1 .. $more;
        $x = $power{ $ones += $more } = $subfield->mul($x, $power{$more});
    }
    return $x;
}

# Replaces the one kept element x by 1/x, or by finish(f, conjugate of x)/norm(x).  Moves $powers.
sub invert {
    my ($m, $powers, $finish) = @_;
    my ($outer, $inner) = $m->scratch;
    $m->step(
        sub {
            my ($f, $x) = @_;
            my $conjugate = $f->conjugate($x);
            my $power     = power_14($f->subfield, $f->to_subfield($f->mul($x, $conjugate)));
            return ([$power], $finish ? $finish->($f, $conjugate) : $conjugate);
        }
    );

    # Each matrix triples the run of ones in the exponent: 14, 42, 126.
    my $extend = sub {
        my ($f, $power, $base, @rest) = @_;
        my $moved = $f->subfield->transform($power->[0], $m->place($powers));
        return ([$f->subfield->mul($moved, $base->[0])], $base, @rest);
    };
    $m->repeat(
        $outer, 2,
        sub {
            $m->step(sub { @_[1, 1, 2] });
            $m->repeat($inner, 2, sub { $m->step($extend) });
            $m->step(sub { @_[1, 3] });
            $m->advance($powers, MATRIX_BYTES);
        }
    );
    return $m->step(sub { $_[0]->scale($_[2], $_[0]->subfield->square($_[1][0])) });
}

sub divide {
    my ($m, $r, $x, $y, $powers) = @_;
    $m->step(sub { load_elements($m, $_[0], $y, 1) });
    invert($m, $powers, sub { $_[0]->mul($_[1], load_elements($m, $_[0], $x, 1)) });
    return store_result($m, $r);
}

sub transform {
    my ($m, $r, $x, $matrix) = @_;
    return $m->step(
        sub {
            my ($f) = @_;
            my $v = $f->vector;
            $v->store_lane(
                $f->subfield->transform($v->load_lane($m->address($x, 0)), $m->place($matrix)),
                $m->address($r, 0));
            return;
        }
    );
}

sub add {
    my ($m, $r, $p, $q) = @_;
    $m->step(
        sub {
            GLS254::Formulas::add($_[0], map { [load_elements($m, $_[0], $_, 4)] } $p, $q);
        }
    );
    return store_result($m, $r);
}

# The sum and the difference of odd[i] and even[j] share their z, and give entries (i, j) and
# (j, i).  The way forward leaves notes on each pair in the frame, and keeps the product of the
# z so far; after one inversion, the way back finishes each pair (Montgomery's trick).
sub make_table {
    my ($m, $table, $odd, $even, $powers) = @_;
    my @fields = qw(before z w x g tt h);
    my ($first, $other, $notes) = $m->scratch;
    my @pairs;
    for my $i (0 .. TABLE_SIDE - 1) {
        push @pairs,
            map { { i => $i, j => $_, notes => $m->reserve(ELEMENT_BYTES * @fields) } }
            $i .. TABLE_SIDE - 1;
    }

    my $begin = sub {
        my ($is_diagonal, $f, $before) = @_;
        my @points = map { [load_elements($m, $f, $_, 4)] } $first, $other;
        my $sums   = $is_diagonal ? open_sum($f, @points) : open_sums($f, @points);
        $sums->{before} = $before;
        store_elements($m, $f, $notes, @{$sums}{ @fields[0 .. ($is_diagonal ? 4 : 6)] });
        return $f->mul($before, $sums->{z});
    };
    my $finish = sub {
        my ($is_diagonal, $f, $all) = @_;
        my %sums;
        @sums{@fields} = load_elements($m, $f, $notes, scalar @fields);
        my ($inverse, $rest) = map { $f->mul($all, $_) } @sums{qw(before z)};
        store_elements($m, $f, $first, close_sum($f, \%sums, $inverse));
        store_elements($m, $f, $other, close_difference($f, \%sums, $inverse)) if !$is_diagonal;
        return $rest;
    };
    my $visit = sub {
        my ($pair, $name, $write) = @_;
        my $is_diagonal = $pair->{i} == $pair->{j};
        $m->point($notes, $m->frame_base, $pair->{notes});
        $m->shared_step($is_diagonal ? "${name}_diagonal" : $name,
            sub { $write->($is_diagonal, @_) });
    };

    $m->step(sub { $_[0]->one });
    for my $pair (@pairs) {
        $m->point($first, $odd,  POINT_BYTES * $pair->{i});
        $m->point($other, $even, POINT_BYTES * $pair->{j});
        $visit->($pair, 'open', $begin);
    }
    invert($m, $powers);
    for my $pair (reverse @pairs) {
        $m->point($first, $table, AFFINE_BYTES * (TABLE_SIDE * $pair->{i} + $pair->{j}));
        $m->point($other, $table, AFFINE_BYTES * (TABLE_SIDE * $pair->{j} + $pair->{i}));
        $visit->($pair, 'close', $finish);
    }
    return;
}

# The affine point that the digit at $digits picks from the table at $place.
sub look_up {
    my ($m, $f, $place, $digits, $may_want_psi) = @_;
    my @digits = map { $f->vector->digit($m->address($digits, ROW_DIGITS * $_)) } 0 .. $m->ways - 1;
    my @entry  = $f->scan($place, AFFINE_BYTES, @digits);
    return signed_entry(
        $f, @entry,
        $may_want_psi && $f->condition(PSI_BIT, @digits),
        $f->condition(NEGATE_BIT, @digits)
    );
}

sub from_affine {
    my ($f, $x, $s) = @_;
    return ($x, $s, $f->one, $x);
}

sub window_loop {
    my ($m, $r, $table, $digits, $count) = @_;
    my $copy = $m->place($m->frame_base, $m->reserve(TABLE_BYTES));    # aligned, unlike a key
    $m->step(sub { $_[0]->vector->copy($copy, $m->place($table), TABLE_BYTES) });
    $m->step(
        sub { switch_s_and_r($_[0], from_affine($_[0], look_up($m, $_[0], $copy, $digits, 1))) });
    $m->advance($count, -1);
    my $window = sub {
        my ($f, @point) = @_;
        return double_thrice_and_add($f, \@point, sub { look_up($m, $f, $copy, $digits, 1) });
    };
    $m->loop($count, sub { $m->advance($digits, -1); $m->step($window) });
    return $m->step(sub { store_elements($m, $_[0], $r, switch_s_and_r(@_)) });
}

sub row_loop {
    my ($m,      $r,     $rows, $digits) = @_;
    my ($halves, $count, $row,  $digit)  = $m->scratch;
    my $add_row = sub {
        $m->advance($row,   TABLE_BYTES);
        $m->advance($digit, 1);
        $m->step(
            sub {
                my ($f, @point) = @_;
                add_affine($f, \@point, look_up($m, $f, $m->place($row), $digit));
            }
        );
    };
    my $sum_half = sub {
        $m->point($row,   $rows,   0);
        $m->point($digit, $digits, 0);
        $m->step(sub { from_affine($_[0], look_up($m, $_[0], $m->place($row), $digit)) });
        $m->repeat($count, ROWS - 1, $add_row);
        store_result($m, $r);
    };
    return $sum_half->() if $m->ways == 2;
    return $m->repeat($halves, 2,
        sub { $sum_half->(); $m->advance($r, POINT_BYTES); $m->advance($digits, ROW_DIGITS) });
}

sub bodies {
    return
        map { $_ => __PACKAGE__->can($_) }
        qw(multiply divide transform add make_table window_loop row_loop);
}

1;
