#!/usr/bin/env perl
# What one build writes, another reads: for other OpenSSL releases and other CPUs.
# usage: FC_BUILD=BUILD interop.t OTHER-BUILD...    (absolute paths)

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(at_least build_path openssl_ok read_file);
use Harness::KeyTypes qw(for_each key_types hybrids);
use Harness::TLS      qw(level_option negotiates s_client s_server);

my @builds = (build_path(), @ARGV ? @ARGV : die "name another build\n");

sub files {
    my ($type, $writer, $reader) = @_;
    openssl_ok("genpkey -algorithm $type->{name} -out a.key",            build => $writer);
    openssl_ok('pkey -in a.key -aes256 -passout pass:secret -out a.enc', build => $writer);
    openssl_ok('pkey -in a.key -pubout -out a.pub',                      build => $writer);
    is openssl_ok('pkey -in a.enc -passin pass:secret', build => $reader), read_file('a.key'),
        'the private key';

    openssl_ok("genpkey -algorithm $type->{name} -out b.key", build => $reader);
    openssl_ok('pkey -in b.key -pubout -out b.pub',           build => $reader);
    is openssl_ok('pkeyutl -derive -inkey b.key -peerkey a.pub', build => $reader),
        openssl_ok('pkeyutl -derive -inkey a.key -peerkey b.pub', build => $writer), 'the secret';
    return if !$type->{scheme};

    openssl_ok('req -x509 -key a.key -subj /CN=a -out a.crt', build => $writer);
    openssl_ok('verify -check_ss_sig -CAfile a.crt a.crt',    build => $reader);
    return;
}

sub connection {
    my ($row, $options, $server_build, $client_build) = @_;
    $options .= " -groups $row->{name}";
    my $server = s_server($options, build => $server_build);
    negotiates s_client($server, $options, build => $client_build), $row->{group}, 'TLS';
    return;
}

for my $from (@builds) {
    for my $to (grep { $_ ne $from } @builds) {
        note "from $from to $to";
        for_each sub {
            my ($type) = @_;
            files($type, $from, $to);
            connection($type, level_option($type), $from, $to) if $type->{group};
        }, key_types();
        next if grep { !at_least('3.5', build => $_) } $from, $to;
        for_each sub { connection($_[0], q{}, $from, $to) }, hybrids();
    }
}

done_testing;
