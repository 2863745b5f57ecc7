#!/usr/bin/env perl
# Files in format version 1, written once by ./add, still open and mean the same.

use strict;
use warnings;

use Test::More;

use File::Copy qw(copy);

use Harness::Command  qw(openssl_ok read_file source_path);
use Harness::KeyTypes qw(for_each key_types);

my $samples = source_path('test/samples/v1');

for_each sub {
    my ($type) = @_;
    return fail("a new key type needs samples: run test/samples/add")
        if !-d "$samples/$type->{name}";
    unlink glob q{*.{pem,bin}};
    copy($_, q{.}) or die "$_: $!" for "$samples/message.txt", glob "'$samples/$type->{name}'/*";
    my ($private, $public) = map { read_file("$_.pem") } qw(private public);

    like openssl_ok('pkey -in private.pem -text'), qr/\A\Q$private$type->{name}\E Private-Key:/,
        'the private key';
    is openssl_ok('pkey -in encrypted.pem -passin pass:sample -pubout'), $public,
        'the encrypted key';
    is openssl_ok('pkeyutl -derive -inkey private.pem -peerkey public.pem'),
        read_file('secret.bin'), 'the secret that the key shares with itself';
    return if !$type->{scheme};

    is openssl_ok('x509 -in certificate.pem -pubkey -noout'), $public, "the certificate's key";
    openssl_ok('verify -no_check_time -check_ss_sig -CAfile certificate.pem certificate.pem');
    openssl_ok('dgst -verify public.pem -signature signature.bin message.txt');
    is openssl_ok('dgst -sign private.pem message.txt'), read_file('signature.bin'),
        'signing gives the same bytes';
    },
    key_types();

done_testing;
