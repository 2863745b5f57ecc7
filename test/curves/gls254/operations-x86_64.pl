#!/usr/bin/env perl
# Usage: perl operations-x86_64.pl FLAVOUR OUTPUT
use strict;
use warnings;
use FindBin;
use lib $FindBin::Bin, "$FindBin::Bin/../../../asm/lib";
use GLS254::Field::Interleaved;
use GLS254::Field::Packed;
use GLS254::Field::TwoWay;
use GLS254::Machine::X86_64;
use GLS254::Vector::SSE;
use GLS254::Vector::XMM;
use GLS254::Vector::YMM;
use Operations qw(operations);
use Perlasm::X86_64::Script;

my $script = Perlasm::X86_64::Script->new(@ARGV);
for my $emitter (
    [qw(sse Interleaved SSE)], [qw(xmm Interleaved XMM)],
    [qw(packed Packed YMM)],   [qw(two_way TwoWay YMM)]
    )
{
    my ($name, $field, $vector) = @{$emitter};
    my %classes = (field => "GLS254::Field::$field", vector => "GLS254::Vector::$vector");
    GLS254::Machine::X86_64->function($script, "operations_$name", \&operations, %classes);
}
$script->finish;
