#!/usr/bin/env perl
# Usage: perl operations-armv8.pl FLAVOUR OUTPUT
use strict;
use warnings;
use FindBin;
use lib $FindBin::Bin, "$FindBin::Bin/../../../asm/lib";
use GLS254::Field::Interleaved;
use GLS254::Machine::AArch64;
use GLS254::Vector::NEON;
use Operations qw(operations);
use Perlasm::AArch64::Script;

my $script  = Perlasm::AArch64::Script->new(@ARGV);
my %classes = (field => 'GLS254::Field::Interleaved', vector => 'GLS254::Vector::NEON');
$script->emit('.arch armv8-a+crypto');
GLS254::Machine::AArch64->function($script, 'operations_neon', \&operations, %classes);
$script->finish;
