package Perlasm::Script;

# The output of one perlasm script: its code, its constants, and the pipe to the translator.
#
# A subclass for each instruction set supplies translator(), the file's name; constant_section(),
# the directives that open it and that align an item; and trailer(), lines that end the file.
use strict;
use warnings;
use File::Basename qw(dirname);

# Takes the script's two arguments, as in OpenSSL.
sub new {
    my ($class, $flavour, $output) = @_;
    die "usage: $0 FLAVOUR OUTPUT\n" if !defined $output;
    return bless { flavour => $flavour, output => $output, code => [], data => [], labels => {} },
        $class;
}

sub flavour {
    my ($self) = @_;
    return $self->{flavour};
}

sub emit {
    my ($self, @lines) = @_;
    push @{ $self->{code} }, map { split /\n/ } @lines;
    return;
}

# A local label that no other call returns.
sub label {
    my ($self, $name) = @_;
    return ".L${name}_" . ++$self->{label_count};
}

# The label of read-only data, such as ('mask', '.quad', 1, 2, 3, 4).  Equal data is stored once.
# The section is aligned for vectors, and each item is padded to a multiple of 32 bytes.
sub constant {
    my ($self, $name, $directive, @numbers) = @_;
    my $line = "$directive\t" . join ',', @numbers;
    return $self->{labels}{$line} //= do {
        my $label = $self->label($name);
        push @{ $self->{data} }, [$label, $line];
        $label;
    };
}

sub finish {
    my ($self) = @_;
    my @lines = ('.text', @{ $self->{code} });
    if (@{ $self->{data} }) {
        my ($section, $align) = $self->constant_section;
        push @lines, $section, map { ($align, "$_->[0]:", $_->[1]) } @{ $self->{data} };
    }
    my $folder = $ENV{PERLASM_DIR} // dirname(__FILE__) . '/../../perlasm';
    open my $pipe, '|-', $^X, "$folder/" . $self->translator, @{$self}{qw(flavour output)}
        or die "cannot run the translator: $!\n";
    print {$pipe} map { "$_\n" } @lines, $self->trailer;
    close $pipe or die "the translator failed\n";
    return;
}

1;
