#!/usr/bin/env perl
# Usage: perl gls254-x86_64.pl FLAVOUR OUTPUT
#
# GLS254's kernels "vpclmul" and "pclmul".  src/curves/gls254/kernels.h gives their contracts.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use GLS254::Field::Interleaved;
use GLS254::Field::Packed;
use GLS254::Field::TwoWay;
use GLS254::Kernels qw(bodies);
use GLS254::Machine::X86_64;
use GLS254::Vector::AVX2;
use GLS254::Vector::SSE;
use Perlasm::X86_64::Script;

my $script = Perlasm::X86_64::Script->new(@ARGV);

my %vpclmul = (field => 'GLS254::Field::Packed',      vector => 'GLS254::Vector::AVX2', window => 24);
my %pclmul  = (field => 'GLS254::Field::Interleaved', vector => 'GLS254::Vector::SSE',  window => 12);

# The halves of a multiple of the generator are independent sums, so each gets a lane.
my %special = (row_loop => { field => 'GLS254::Field::TwoWay', window => 1 });

my %bodies = bodies();
for my $name (sort keys %bodies) {
    GLS254::Machine::X86_64->function($script, "fc_gls254_${name}_vpclmul", $bodies{$name}, %vpclmul, %{ $special{$name} // {} });
    GLS254::Machine::X86_64->function($script, "fc_gls254_${name}_pclmul", $bodies{$name}, %pclmul);
}
$script->finish;
