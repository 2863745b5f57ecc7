#!/usr/bin/env perl
# Exchanges fresh keys, secrets and signatures between the module, on each kernel, and crrl.
# usage: FC_BUILD=BUILD crrl.t PEER    (the absolute path of the program in crrl/)

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(openssl openssl_fails openssl_ok succeeds write_file);
use Harness::KeyTypes qw(for_each private_der public_der row_named);

my $peer   = shift // die "name the peer's program\n";
my $type   = row_named('GLS254');
my $ROUNDS = 2;

sub crrl {
    my ($command, @arguments) = @_;
    my $text = succeeds([$peer, $command, map { unpack 'H*', $_ } @arguments]);
    return $text eq 'refused' ? undef : pack 'H*', $text;
}

sub random_bytes {
    my ($count) = @_;
    return openssl_ok("rand $count");
}

# Random bytes with these bits clear.
sub random_without {
    my (@bits) = @_;
    my $bytes = random_bytes(32);
    vec($bytes, $_, 1) = 0 for @bits;
    return $bytes;
}

sub raw_public {
    my ($file) = @_;
    return substr openssl_ok("pkey -in $file -pubout -outform DER"), -32;
}

sub signatures {
    my ($ours, $theirs, $length) = @_;
    my $message = random_bytes($length);
    write_file('message', $message);
    my $signature = openssl_ok('pkeyutl -sign -rawin -inkey ours.der -in message');
    is crrl('verify', $ours->{public}, $message,      $signature), $signature, 'crrl verifies';
    is crrl('verify', $ours->{public}, "${message}x", $signature), undef, 'but no other message';
    is crrl('sign', $ours->{private}, $message), $signature, 'crrl signs alike';

    my $verify = 'pkeyutl -verify -rawin -pubin -inkey theirs.der -in message -sigfile signature';
    write_file('signature', crrl('sign-seeded', $theirs->{private}, $message, random_bytes(16)));
    openssl_ok($verify);
    write_file('message', "${message}x");
    return openssl_fails($verify, qr/Verification Failure/);
}

sub exchange {
    openssl_ok('genpkey -algorithm GLS254 -outform DER -out ours.der');
    my %ours = (
        private => substr(openssl_ok('pkey -in ours.der -outform DER'), -32),
        public  => raw_public('ours.der')
    );
    is crrl('public', $ours{private}), $ours{public}, 'crrl reads our key';

    my %theirs = (private => random_without(253 .. 255));
    $theirs{public} = crrl('public', $theirs{private});
    write_file('theirs.der', public_der($type, $theirs{public}));
    is raw_public(write_file('key.der', private_der($type, $theirs{private}))), $theirs{public},
        'we read its key';
    is openssl_ok('pkeyutl -derive -inkey ours.der -peerkey theirs.der'),
        crrl('derive', $theirs{private}, $ours{public}), 'the secret';

    signatures(\%ours, \%theirs, $_) for 1 + int rand 200, 1025 + int rand 4000;
    return;
}

# About half of these strings are keys.
sub verdicts {
    for (1 .. 10) {
        my $string = random_without(127, 255);
        write_file('string.der', public_der($type, $string));
        is !openssl('pkey -pubin -in string.der -noout')->{ok}, !defined crrl('import', $string),
            'the same verdict on ' . unpack 'H*', $string;
    }
    return;
}

for my $disabled (q{}, 'vpclmul', 'avx2', 'all') {
    local $ENV{FASTCURVES_DISABLE} = $disabled;
    note "FASTCURVES_DISABLE=$disabled";
    for_each sub { exchange() for 1 .. $ROUNDS; verdicts() }, $type;
}

done_testing;
