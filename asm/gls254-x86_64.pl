#!/usr/bin/env perl
# Usage: perl gls254-x86_64.pl FLAVOUR OUTPUT
#
# GLS254's kernels for x86-64.  src/curves/gls254/kernels.h gives their contracts.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use GLS254::Field::Interleaved;
use GLS254::Field::Packed;
use GLS254::Field::TwoWay;
use GLS254::Kernels qw(bodies);
use GLS254::Machine::X86_64;
use GLS254::Vector::SSE;
use GLS254::Vector::XMM;
use GLS254::Vector::YMM;
use Perlasm::X86_64::Script;

my $script = Perlasm::X86_64::Script->new(@ARGV);

my %kernels = (
    vpclmul => { field => 'GLS254::Field::Packed', vector => 'GLS254::Vector::YMM', window => 30 },
    pclmul_avx2 => {
        field  => 'GLS254::Field::Interleaved',
        vector => 'GLS254::Vector::XMM',
        window => 6,
        frugal => 1
    },
    pclmul => {
        field  => 'GLS254::Field::Interleaved',
        vector => 'GLS254::Vector::SSE',
        window => 6,
        frugal => 1
    },
);

# The halves of a multiple of the generator are independent sums, so each gets a lane.
my %exceptions =
    (row_loop_vpclmul => { field => 'GLS254::Field::TwoWay', window => 6, frugal => 1 });

my %bodies = bodies();
for my $kernel (sort keys %kernels) {
    for my $body (sort keys %bodies) {
        my $name = "${body}_$kernel";
        GLS254::Machine::X86_64->function(
            $script, "fc_gls254_$name", $bodies{$body},
            %{ $kernels{$kernel} },
            %{ $exceptions{$name} // {} }
        );
    }
}
$script->finish;
