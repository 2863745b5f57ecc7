package GLS254::Formulas;

# GLS254's group law for every kernel, against a GLS254::Field $f.  docs/curves/gls254.md derives
# it, and src/curves/gls254/portable.c has the same in C.
#
# A point is (x, s, z, t).  Around doublings, s gives way to y = s + x^2 + u*t, or to
# v = y + u^2*t, which is what a doubling yields and what an addition takes most cheaply.
use strict;
use warnings;
use Exporter qw(import);

our @EXPORT_OK = qw(switch_s_and_y double_and_add add add_affine signed_entry
    open_sums close_sum close_difference);

my $B_DEGREE = 27;

# Either way.
sub switch_s_and_y {
    my ($f, $x, $s, $z, $t) = @_;
    return ($x, $f->add($s, $f->square($x), $f->times_u($t)), $z, $t);
}

# From (x, y, z, t) to (x, v, z, t).
sub double {
    my ($f, $x, $y, $z, $t) = @_;
    my $k = $f->square($f->add($x, $z, $f->shifted($z, $B_DEGREE)));
    $z = $f->square($t);
    $x = $f->square($k);
    my ($root, $xz) = $f->products([$y, $f->add($y, $k, $t)], [$x, $z]);
    $root = $f->add($root, $f->times_uu($z), $f->shifted($z, 2 * $B_DEGREE));
    $t    = $f->add($xz);
    return ($x, $f->square($root), $z, $t);
}

# What every addition starts with: the sum's x and z, and the w and g with s = w*x + z*g.
# $p is (x, s, z, t, s + t); $q is (x, s, z, t), where z is undefined if it is 1.
sub begin_sum {
    my ($f,  $p,  $q) = @_;
    my ($x1, $s1, $z1, $t1, $st1) = @{$p};
    my ($x2, $s2, $z2, $t2) = @{$q};
    $x1 = $f->mul($x1, $z2) if $z2;
    my ($scaled, $cross) = $f->products([$z1, $x2], [$f->times_uu($t1), $t2]);
    my $z = $f->square($f->add($scaled, $x1));
    my ($mixed, $plain) = $f->products([$s1, $f->add_factors($s2, $t2)], [$st1, $s2]);
    return ($f->add($mixed, $plain), $z, $f->square($x1), $f->add($mixed, $cross));
}

# One of the points is even and the other odd.
sub add {
    my ($f, $p, $q) = @_;
    my ($x, $z, $w, $g) = begin_sum($f, [@{$p}, $f->add($p->[1], $p->[3])], $q);
    return ($x, $f->add($f->products([$w, $x], [$z, $g])), $z, $f->mul($x, $z));
}

sub add_affine {
    my ($f, $p, $x, $s) = @_;
    return add($f, $p, [$x, $s, undef, $x]);
}

# 2^count * p + q, where p and the result are (x, y, z, t).  $look_up returns q, as an odd (x, s).
sub double_and_add {
    my ($f, $count, $p, $look_up) = @_;
    my ($x, $y, $z, $t) = @{$p};
    my $v;
    for (1 .. $count) {
        ($x, $v, $z, $t) = double($f, $x, $y, $z, $t);
        $y = $f->add($v, $f->times_uu($t));
    }
    my ($x2, $s2) = $look_up->();
    my $st = $f->add($v, $f->square($x));
    ($x, $z, my ($w, $g)) = begin_sum($f, [$x, $f->add($st, $t), $z, $t, $st], [$x2, $s2, undef, $x2]);
    $t = $f->mul($x, $z);
    return ($x, $f->add($f->products([$x, $f->add($w, $x)], [$z, $f->add($g, $f->times_u($x))])), $z, $t);
}

# An affine point under psi and then negated, each if its condition holds.  $psi may be undefined.
sub signed_entry {
    my ($f, $x, $s, $psi, $negate) = @_;
    if ($psi) {
        $s = $f->choose($psi, $f->conjugate($f->add($s, $f->times_u($x))), $s);
        $x = $f->choose($psi, $f->conjugate($x),                           $x);
    }
    return ($x, $f->choose($negate, $f->add($s, $x), $s));
}

# p + q and p - q before their shared z is inverted, as a hash.  The difference has x + tt for x,
# and h for g.
sub open_sums {
    my ($f,  $p,  $q) = @_;
    my ($x1, $s1, $z1, $t1) = @{$p};
    my ($x2, $s2, $z2, $t2) = @{$q};
    my ($xz, $zx) = $f->multiply([$x1, $z2], [$z1, $x2]);
    my %sums = (z => $f->square($f->add($xz, $zx)), w => $f->square($xz));
    my ($tt, $ss) = $f->multiply([$t1, $t2], [$s1, $s2]);
    my ($st, $ts) = $f->multiply([$s1, $t2], [$t1, $s2]);
    my $h = $f->add($ss, $f->times_uu($tt));
    return { %sums, x => $f->add($st, $ts), tt => $tt, h => $h, g => $f->add($h, $st) };
}

sub close_with {
    my ($f, $inverse, $x, $w, $g) = @_;
    $x = $f->mul($x, $inverse);
    return ($x, $f->mul($f->add($f->products([$w, $x]), $g), $inverse));
}

# The affine p + q, given 1/z.
sub close_sum {
    my ($f, $sums, $inverse) = @_;
    return close_with($f, $inverse, @{$sums}{qw(x w g)});
}

# The affine psi(p - q), given 1/z.
sub close_difference {
    my ($f, $sums, $inverse) = @_;
    my ($x, $s) = close_with($f, $inverse, $f->add(@{$sums}{qw(x tt)}), @{$sums}{qw(w h)});
    return ($f->conjugate($x), $f->conjugate($f->add($s, $f->times_u($x))));
}

1;
