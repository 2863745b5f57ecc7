package Harness::WebServers;

# nginx and haproxy, on the configurations in examples/.

use strict;
use warnings;

use Exporter qw(import);

use Harness::Command qw(read_file source_path write_file);
use Harness::Server;
use Harness::TLS qw(s_client server_certificate);

our @EXPORT_OK = qw(nginx haproxy fetch);

$ENV{PATH} .= ':/usr/sbin';

# Copies an example with the server's port in it.  The option edit may change its text, in $_.
sub configure {
    my ($server, $example, %option) = @_;
    server_certificate();
    local $_ = read_file(source_path('examples', $example)) =~ s/\b4433\b/$server->port/er;
    $option{edit}->() or die "the edit of $example failed\n" if $option{edit};
    return write_file($example, $_);
}

sub nginx {
    my (@options) = @_;
    my $server    = Harness::Server->new;
    my $file      = configure($server, 'nginx.conf', @options);
    return $server->start("nginx -p . -c $file", @options);
}

sub haproxy {
    my (@options) = @_;
    my $server    = Harness::Server->new;
    my $file      = configure($server, 'haproxy.cfg', @options);
    write_file('server.pem', map { read_file("server.$_") } qw(crt key));
    return $server->start("haproxy -db -f $file", @options);
}

# Gets a page with s_client.  Returns the group on the wire and the page's text, or the error.
sub fetch {
    my ($server, $arguments, @options) = @_;
    my $result =
        s_client($server, "-quiet $arguments", input => "GET / HTTP/1.0\r\n\r\n", @options);
    my ($text) = $result->{out} =~ /\r\n\r\n(.*)/;
    return [$result->{group}, $text // $result->{err}];
}

1;
