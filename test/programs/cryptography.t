#!/usr/bin/env perl
# Python's package "cryptography" parses our certificates.  Debian 12's version is too old for our
# OIDs, so CI installs another.  Argument: the Python that has it.

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(read_file source_path succeeds);
use Harness::KeyTypes qw(signers);

my $program = <<'END';
import sys
from cryptography import x509
print(x509.load_pem_x509_certificate(sys.stdin.buffer.read()).subject.rfc4514_string())
END

for my $name (map { $_->{name} } signers()) {
    my $certificate = read_file(source_path("test/samples/v1/$name/certificate.pem"));
    is succeeds([$ARGV[0], '-c', $program], input => $certificate, name => 'it parses'),
        "CN=$name sample\n", $name;
}

done_testing;
