#!/usr/bin/env perl
# Key files and key exchange with the openssl command, for every key type.

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(config_file openssl_fails openssl_ok read_file write_file);
use Harness::KeyTypes qw(for_each key_types oid private_der public_der vectors);

sub hex_dump {
    my ($text, $label) = @_;
    my ($dump) = $text =~ /^$label:\n((?: +[0-9a-f:]+\n)+)/m or return "no $label";
    return pack 'H*', $dump =~ s/[\s:]//gr;
}

sub generation {
    my ($type) = @_;
    my $name = $type->{name};
    openssl_ok("genpkey -algorithm $name -out a.key");
    openssl_ok("genpkey -algorithm \L$name\E -out b.key");
    isnt read_file('a.key'), read_file('b.key'), 'two keys differ';
    like openssl_ok('pkey -in b.key -check -noout'), qr/Key is valid/, 'a new key is valid';
    for my $other_name (grep { length } oid($type), $type->{alias}) {
        like openssl_ok("genpkey -algorithm $other_name -text"), qr/^\Q$name\E Private-Key:$/m,
            "$other_name is this type and no other";
    }
    like openssl_ok("list -$_"), qr/ \Q$name\E[ ,].*\@ $type->{module}$/m, "listed under $_"
        for qw(key-managers key-exchange-algorithms);
    return;
}

sub formats {
    my ($type)  = @_;
    my ($known) = vectors($type, 'Keygen', 'ok');
    my $private = private_der($type, $known->{Private});
    my $public  = public_der($type, $known->{Public});
    write_file('known.der', $private);

    openssl_ok('pkey -inform DER -in known.der -out known.key');
    openssl_ok('pkey -in known.key -pubout -out known.pub');
    is openssl_ok('pkey -in known.key -outform DER'),        $private, 'the private key, in DER';
    is openssl_ok('pkey -pubin -in known.pub -outform DER'), $public,  'the public key, in DER';
    like openssl_ok('pkey -pubin -in known.pub -pubcheck -noout'), qr/Key is valid/, 'it is valid';

    my $text = openssl_ok('pkey -in known.key -text -noout');
    is hex_dump($text, 'priv'), $known->{Private}, 'the text shows the private key';
    is hex_dump($text, 'pub'),  $known->{Public},  'and the public key';
    like openssl_ok('pkey -in known.key -text_pub -noout'),
        qr/\A\Q$type->{name}\E Public-Key:\npub:\n[ 0-9a-f:\n]+\z/, 'the public text has no more';
    return;
}

sub containers {
    my ($type) = @_;
    my $plain = read_file('a.key');
    openssl_ok("genpkey -algorithm $type->{name} -aes256 -pass pass:secret -out new.enc");
    like read_file('new.enc'), qr/\A-----BEGIN ENCRYPTED PRIVATE KEY/, 'genpkey encrypts';

    for my $encrypt ('pkey -aes256', 'pkcs8 -topk8') {
        openssl_ok("$encrypt -in a.key -passout pass:secret -out a.enc");
        like read_file('a.enc'), qr/\A-----BEGIN ENCRYPTED PRIVATE KEY/, "$encrypt encrypts";
        is openssl_ok('pkey -in a.enc -passin pass:secret'), $plain, 'and the key comes back';
    }
    openssl_fails('pkey -in a.enc -passin pass:wrong', qr/Could not (?:read|find)/);

    openssl_ok('pkcs12 -export -nocerts -inkey a.key -passout pass:secret -out a.p12');
    like openssl_ok('pkcs12 -in a.p12 -passin pass:secret -noenc'), qr/\Q$plain\E/, 'PKCS#12';
    like openssl_ok('storeutl -keys a.key'),                        qr/\Q$plain\E/, 'storeutl';
    return;
}

sub exchange {
    my ($type) = @_;
    openssl_ok("pkey -in $_.key -pubout -out $_.pub") for qw(a b);
    is openssl_ok('pkeyutl -derive -inkey a.key -peerkey b.pub'),
        openssl_ok('pkeyutl -derive -inkey b.key -peerkey a.pub'), 'both sides agree';

    my ($known) = vectors($type, 'Derive', 'ok');
    write_file('own.der',  private_der($type, $known->{Private}));
    write_file('peer.der', public_der($type, $known->{Peer}));
    is openssl_ok('pkeyutl -derive -keyform DER -inkey own.der -peerform DER -peerkey peer.der'),
        $known->{Shared}, 'the known secret';

    openssl_fails('pkeyutl -derive -inkey a.key -peerkey x25519.pub', qr/type|Error setting/i);
    return;
}

sub bad_files {
    my ($type) = @_;
    my ($bad)  = vectors($type, 'Import', 'reject');
    write_file('bad.der', public_der($type, $bad->{Public}));
    openssl_fails('pkey -pubin -inform DER -in bad.der', qr/Could not (?:read|find)/);
    write_file('cut.der', substr read_file('known.der'), 0, -1);
    openssl_fails('pkey -inform DER -in cut.der', qr/Could not (?:read|find)/);
    return;
}

sub without_default_provider {
    my ($type) = @_;
    my @alone = (env => { OPENSSL_CONF => config_file(providers => [$type->{module}]) });
    openssl_fails("genpkey -algorithm $type->{name}", qr/default provider is needed/, @alone);
    return;
}

openssl_ok('genpkey -algorithm X25519 -out x25519.key');
openssl_ok('pkey -in x25519.key -pubout -out x25519.pub');

for_each sub {
    my ($type) = @_;
    $_->($type)
        for \&generation, \&formats, \&containers, \&exchange, \&bad_files,
        \&without_default_provider;
    },
    key_types();

subtest 'keys of other algorithms load as before' => sub {
    my %module = map { $_->{module} => 1 } key_types();
    my @loaded = (env => { OPENSSL_CONF => config_file(providers => ['default', keys %module]) });
    for my $algorithm ('RSA -pkeyopt bits:1024', 'EC -pkeyopt group:P-256', 'Ed25519', 'X25519') {
        openssl_ok("genpkey -algorithm $algorithm -out other.key");
        is openssl_ok('pkey -in other.key', @loaded), read_file('other.key'), $algorithm;
    }
};

done_testing;
