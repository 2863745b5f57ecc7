#!/usr/bin/env perl
# Each build's modules in each other build's OpenSSL: they work in later releases of the same
# major version, and refuse another major version.
# usage: FC_BUILD=BUILD releases.t OTHER-BUILD...    (absolute paths)

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(at_least build_path config_file openssl openssl_fails openssl_ok release);
use Harness::KeyTypes qw(key_types);

my @builds  = (build_path(), @ARGV ? @ARGV : die "name another build\n");
my %type_in = map { $_->{module} => $_->{name} } reverse key_types();

sub try_module {
    my ($module, $built, $host) = @_;
    my ($built_for, $runs_in) = map { release(build => $_) } $built, $host;
    my @where    = (build => $host, modules => $built);
    my $generate = "genpkey -provider default -provider $module -algorithm $type_in{$module}";
    my $name     = "$module for $built_for in $runs_in";

    if (int $built_for != int $runs_in) {
        my $major = int $built_for;
        openssl_fails($generate, qr/built for OpenSSL $major/, @where, name => $name);
        my $config = config_file(providers => ['default', $module]);
        like openssl_ok('genpkey -algorithm X25519', @where, env => { OPENSSL_CONF => $config }),
            qr/END PRIVATE KEY/, 'named in the configuration, it does no harm';
    }
    elsif (at_least($built_for, build => $host)) {
        like openssl_ok($generate, @where), qr/END PRIVATE KEY/, $name;
    }
    else {
        my $result = openssl($generate, @where);
        like $result->{out} . $result->{err}, qr/END PRIVATE KEY|unable to load provider/,
            "$name works or does not load";
    }
    return;
}

for my $built (@builds) {
    for my $host (grep { $_ ne $built } @builds) {
        try_module($_, $built, $host) for sort keys %type_in;
    }
}

done_testing;
