#!/usr/bin/env perl
# nginx and curl on the libraries of OpenSSL 3.5: hybrid groups, and our certificates.
# They are taken from beside FASTCURVES_OPENSSL.

use strict;
use warnings;

use Test::More;

use File::Basename qw(dirname);

use Harness::Command    qw(at_least openssl_ok setting source_path succeeds);
use Harness::KeyTypes   qw(hybrids);
use Harness::WebServers qw(nginx);

plan skip_all => 'the openssl command is older than 3.5' if !at_least('3.5');

local $ENV{LD_LIBRARY_PATH} = dirname(setting('openssl')) . '/../lib';
local $ENV{OPENSSL_CONF}    = source_path('openssl-3.5.cnf.example');

for my $hybrid (hybrids()) {
    my $curve = $hybrid->{name} =~ s/MLKEM768//r;
    openssl_ok("req -x509 -newkey $curve -noenc -keyout server.key -subj /CN=localhost"
            . ' -addext subjectAltName=IP:127.0.0.1 -out server.crt');
    my $server = nginx();
    my $choice = $curve eq 'FourQ' ? q{} : "--curves $hybrid->{name}";
    is succeeds("curl -q -sS --cacert server.crt $choice https://" . $server->address),
        sprintf("nginx, group 0x%04x\n", $hybrid->{group}), "$hybrid->{name}, a $curve certificate";
}

done_testing;
