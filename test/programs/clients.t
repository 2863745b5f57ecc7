#!/usr/bin/env perl
# curl and Python follow the configuration.

use strict;
use warnings;

use Test::More;

use Harness::Command  qw(config_file source_path succeeds);
use Harness::KeyTypes qw(groups row_named);
use Harness::Server;
use Harness::TLS        qw(example_env negotiates plain_env s_client s_server server_hellos X25519);
use Harness::WebServers qw(nginx);

my @main   = grep { $_->{module} eq 'fastcurves' } groups();
my $fourq  = row_named('FourQ')->{group};
my @python = ('/usr/bin/python3', source_path('test/programs/echo.py'));

sub only_env {
    my ($type) = @_;
    return (env => { OPENSSL_CONF => config_file(tls => "Groups = $type->{name}") });
}

# Returns the group as nginx reports it.
sub curl {
    my ($server, $arguments, @options) = @_;
    my $command = "curl -q -sS --cacert server.crt $arguments https://" . $server->address;
    return succeeds($command, @options) =~ s/^nginx, group (\w+)\n\z/$1/r;
}

subtest curl => sub {
    my $server = nginx(example_env());
    is hex curl($server, q{}, example_env()), $fourq, 'both ends have the provider';
    is hex curl($server, "--curves $_->{name}", example_env()), $_->{group}, "--curves $_->{name}"
        for @main;
    is curl($server,            q{}, plain_env()),   'X25519', 'curl lacks it';
    is curl(nginx(plain_env()), q{}, example_env()), 'X25519', 'the server lacks it';
};

# Returns the group in the server's log of messages.
sub python_client {
    my ($server_env, @options) = @_;
    my $server = s_server('-msg', @{$server_env});
    is succeeds([@python, 'client', $server->port], @options), "gnip\n", 'data flows';
    return (server_hellos($server->output))[-1]{group};
}

subtest 'a Python client' => sub {
    is python_client([example_env()], example_env()), $fourq,      'both ends have the provider';
    is python_client([example_env()], only_env($_)),  $_->{group}, $_->{name} for @main;
    is python_client([example_env()], plain_env()),   X25519,      'Python lacks it';
    is python_client([plain_env()],   example_env()), X25519,      'the server lacks it';
};

subtest 'a Python server' => sub {
    my $server = Harness::Server->new;
    $server->start([@python, 'server', $server->port], example_env());
    negotiates s_client($server, q{}, only_env($_)), $_->{group}, $_->{name} for @main;
    negotiates s_client($server, q{}, plain_env()),  X25519,      'the client lacks the provider';
};

done_testing;
