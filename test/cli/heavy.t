#!/usr/bin/env perl
# What takes seconds: files of many megabytes, and "openssl speed".

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(at_least config_file openssl_command openssl_ok write_file);
use Harness::KeyTypes qw(for_each signers);

my @main = grep { $_->{module} eq 'fastcurves' } signers();
local $ENV{OPENSSL_CONF} = config_file();

# Since 3.5, dgst stops at 16 MiB.
write_file('large', 'x' x 20_000_000);
write_file('limit', 'x' x (16 << 20));

for_each sub {
    my ($type) = @_;
    openssl_ok("genpkey -algorithm $type->{name} -out a.key");
    openssl_ok('pkey -in a.key -pubout -out a.pub');
    openssl_ok('pkeyutl -sign -rawin -inkey a.key -in large -out sig');
    openssl_ok('pkeyutl -verify -rawin -pubin -inkey a.pub -in large -sigfile sig');
    openssl_ok('dgst -sign a.key -out sig limit');
    openssl_ok('dgst -verify a.pub -signature sig limit');
}, @main;

sub start_speed {
    my ($name) = @_;
    open my $pipe, q{-|}, @{ openssl_command("speed -seconds 1 $name") } or die "speed: $!";
    return $pipe;
}

# Each takes six seconds by the clock, so they run side by side.  Only the rows' presence counts.
if (at_least('3.5')) {
    my %pipe = map { $_->{name} => start_speed($_->{name}) } @main;
    for my $name (sort keys %pipe) {
        my @rows = grep { /^ *\Q$name\E(?: +[\d.]+s){3}/ } readline $pipe{$name};
        ok close $pipe{$name}, "speed $name";
        is scalar @rows, 2, 'one row for the KEM and one for signatures';
    }
}

done_testing;
