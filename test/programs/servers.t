#!/usr/bin/env perl
# nginx and haproxy follow the configuration.

use strict;
use warnings;

use Test::More;

use Harness::Command    qw(read_file write_file);
use Harness::KeyTypes   qw(groups row_named);
use Harness::TLS        qw(example_env plain_env X25519);
use Harness::WebServers qw(fetch haproxy nginx);

my @main  = grep { $_->{module} eq 'fastcurves' } groups();
my $fourq = row_named('FourQ')->{group};

my %server = (
    nginx => {
        start => \&nginx,
        page  => sub { 'nginx, group ' . ($_[0] == X25519 ? 'X25519' : sprintf '0x%04x', @_) },
        only  => sub {
            my ($name) = @_;
            sub { s/(?=return 200)/ssl_ecdh_curve $name;/ }
        },
    },
    haproxy => {
        start => \&haproxy,
        page  => sub { 'haproxy, TLSv1.3' },
        only  => sub {
            my ($name) = @_;
            sub { s/ssl crt/ssl curves $name crt/ }
        },
    },
);

sub serves {
    my ($program) = @_;
    my ($start, $page, $only) = @{$program}{qw(start page only)};
    my $over = sub { [$_[0], $page->($_[0])] };

    my $server = $start->(example_env());
    is_deeply fetch($server, q{}, example_env()), $over->($fourq), 'both ends have the provider';
    is_deeply fetch($server, "-groups $_->{name}", example_env()), $over->($_->{group}), $_->{name}
        for @main;
    is_deeply fetch($server, q{}, plain_env()), $over->(X25519), 'the client lacks it';
    like fetch($server, '-tls1_2', example_env())->[1], qr/group X25519$|TLSv1.2$/, 'TLS 1.2';

    is_deeply fetch($start->(plain_env()), q{}, example_env()), $over->(X25519),
        'the server lacks it';

    for my $type (@main) {
        $server = $start->(example_env(), edit => $only->($type->{name}));
        is_deeply fetch($server, "-groups X25519:$type->{name}", example_env()),
            $over->($type->{group}), "its own setting allows $type->{name} alone";
    }
    return;
}

subtest $_ => \&serves, $server{$_} for sort keys %server;

subtest 'nginx reloads' => sub {
    my $server = nginx(example_env());

    # nginx listens before it is ready for signals, and may lose one until a worker has started.
    is fetch($server, q{}, example_env())->[0], $fourq, 'the group before any reload';
    for my $round (1 .. 3) {
        write_file('nginx.conf', read_file('nginx.conf') =~ s/"[^"]*group/"reload $round, group/r);
        kill HUP => $server->pid;
        my $answer;
        $server->wait_until(
            sub { ($answer = fetch($server, q{}, example_env()))->[1] =~ /^reload $round/ });
        is $answer->[0], $fourq, "the group after reload $round";
    }
    unlike $server->output, qr/\[(?:alert|crit|emerg)\]/, 'no worker crashed';
};

done_testing;
