#!/usr/bin/env perl
# Key and configuration files as people save them fare exactly as Ed25519's do.

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(config_file openssl openssl_ok read_file source_path write_file);
use Harness::KeyTypes qw(for_each key_types);

my $BOM = "\xef\xbb\xbf";

my %text_form = (
    'CRLF'               => sub { s/\n/\r\n/gr },
    'CR alone'           => sub { s/\n/\r/gr },
    'a byte-order mark'  => sub { $BOM . $_ },
    'a mark and CRLF'    => sub { $BOM . s/\n/\r\n/gr },
    'UTF-16'             => sub { "\xff\xfe" . s/(.)/$1\0/gsr },
    'no final newline'   => sub { s/\n\z//r },
    'trailing spaces'    => sub { s/\n/ \t\n/gr },
    'indented'           => sub { s/^/  /gmr },
    'empty lines around' => sub { "\n\n$_\n\n" },
);

my @plain       = (env => { OPENSSL_CONF => config_file(providers => ['default']) });
my $certificate = openssl_ok(
    'req -x509 -newkey ec -pkeyopt group:P-256 -noenc -keyout other.key' . ' -subj /CN=other',
    @plain);
my $other_key = read_file('other.key');

my %pem_form = (
    %text_form,
    'text before'          => sub { "Bag Attributes\n    friendlyName: caf\xc3\xa9\n$_" },
    'text after'           => sub { "${_}Sent from my phone\n" },
    'one long line'        => sub { s/(?<!-)\n(?!-)//gr },
    'no line breaks'       => sub { s/\n/ /gr },
    'no last line'         => sub { s/-----END.*\n//r },
    'twice'                => sub { $_ x 2 },
    'a certificate before' => sub { $certificate . $_ },
    'a certificate after'  => sub { $_ . $certificate },
    'another key before'   => sub { $other_key . $_ },
    'another key after'    => sub { $_ . $other_key },
);

# What becomes of each form of a new private and public key of this algorithm.
sub key_outcomes {
    my ($algorithm, @options) = @_;
    my %pem = (pkey => openssl_ok("genpkey -algorithm $algorithm", @options));
    $pem{'pkey -pubin'} = openssl_ok('pkey -pubout', input => $pem{pkey}, @options);
    my %outcome;
    for my $reader (keys %pem) {
        for my $form (keys %pem_form) {
            write_file('saved.pem', map { $pem_form{$form}->() } $pem{$reader});
            my $result = openssl("$reader -in saved.pem", @options);
            $outcome{"$reader, $form"} =
                 !$result->{ok}                   ? 'refused'
                : $result->{out} eq $pem{$reader} ? 'read'
                :                                   'another key';
        }
    }
    return \%outcome;
}

my $expected = key_outcomes('Ed25519', @plain);
is $expected->{'pkey, CRLF'},   'read',    'the reference reads a form';
is $expected->{'pkey, UTF-16'}, 'refused', 'and refuses a form';

# One key type of each module, as all share the decoders.
my %seen;
for_each sub {
    my ($type) = @_;
    is_deeply key_outcomes($type->{name}), $expected, 'every form of a key file';
}, grep { !$seen{ $_->{module} }++ } key_types();

# OpenSSL's own provider "base", put in our place, shows whether a form of the file takes effect.
sub activates {
    my ($provider, $form) = @_;
    my $example = read_file(source_path('openssl.cnf.example')) =~ s/^fastcurves =/$provider =/mr;
    write_file('saved.cnf', map { $text_form{$form}->() } $example);
    my $result = openssl('list -providers', env => { OPENSSL_CONF => 'saved.cnf' });
    return $result->{out} =~ /^  $provider$/m ? 'active' : 'not active';
}

is activates('fastcurves', 'a mark and CRLF'), 'active', 'the example, saved on Windows';
is activates('fastcurves', $_), activates('base', $_),   "the example, $_" for sort keys %text_form;

done_testing;
