#!/usr/bin/env perl
# Usage: perl p127-armv8.pl FLAVOUR OUTPUT
#
# The exponentiation modulo 2^127 - 1 of src/field/p127_power.h, on 64-bit multiplies.  Each
# squaring waits for the last, so what counts is the length of the carry chains.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use Perlasm::AArch64::Script;

# The running power, which is at most p, and twice its high word.
my ($low, $high, $twice) = qw(x2 x3 x4);

# A product is bottom + 2^64 middle + 2^128 top, and 2^128 is 2.
my ($bottom0, $bottom1, $middle0, $middle1, $top0, $top1) = map { "x$_" } 5 .. 10;
my ($bit, $spare, $count) = qw(x11 x12 x13);
my $LOW_63 = '#0x7fffffffffffffff';

# Adds the product's bits from 127 up to those below, given twice its top.  That sum is at most
# 2p, so folding its own bit 127 leaves at most p.  The middle is below 2^128 - 2^64.
my $reduce = <<___;
	lsr	$bit,$bottom1,#63
	adc	$middle1,$middle1,xzr
	orr	$top0,$top0,$bit
	adds	$bottom0,$bottom0,$top0
	and	$bottom1,$bottom1,$LOW_63
	add	$spare,$middle1,$middle1
	lsr	$middle1,$middle1,#63
	adc	$bottom1,$bottom1,$middle1
	adds	$low,$bottom0,$spare
	adc	$high,$bottom1,$top1
	lsr	$bit,$high,#63
	lsl	$twice,$high,#1
	adds	$low,$low,$bit
	and	$high,$high,$LOW_63
	add	$spare,$twice,#2
	adc	$high,$high,xzr
	csel	$twice,$spare,$twice,cs
___

my $square = <<___;
	umulh	$bottom1,$low,$low
	mul	$bottom0,$low,$low
	mul	$middle0,$low,$twice
	umulh	$middle1,$low,$twice
	mul	$top0,$high,$twice
	adds	$bottom1,$bottom1,$middle0
	umulh	$top1,$high,$twice
$reduce
___

# Multiplies by the element at the address.
sub multiply {
    my ($address) = @_;
    my ($other_low, $other_high) = ($top0, $top1);
    return <<___;
	ldp	$other_low,$other_high,$address
	mul	$middle0,$high,$other_low
	mul	$bit,$low,$other_high
	umulh	$middle1,$high,$other_low
	umulh	$spare,$low,$other_high
	adds	$middle0,$middle0,$bit
	umulh	$bottom1,$low,$other_low
	mul	$bottom0,$low,$other_low
	adc	$middle1,$middle1,$spare
	mul	$top0,$twice,$other_high
	adds	$bottom1,$bottom1,$middle0
	umulh	$top1,$twice,$other_high
$reduce
___
}

sub power {
    my ($function, $r, $base) = @_;
    my %saved;    # n => the address of base^(2^n - 1)
    my $ones = 1;
    $function->emit("\tldp\t$low,$high,[$base]", "\tlsl\t$twice,$high,#1");
    for my $more (1, 2, 1, 5, 10, 5, 25, 50, 25) {
        $saved{$ones} = $function->address($function->reserve(16));
        $function->emit("\tstp\t$low,$high,$saved{$ones}", "\tmov\t$count,#$more");
        $function->loop($count, sub { $function->emit($square) });
        $function->emit(multiply($saved{$more}));
        $ones += $more;
    }
    $function->emit("\tstp\t$low,$high,[$r]");
    return;
}

my $script = Perlasm::AArch64::Script->new(@ARGV);
$script->function('fc_p127_power_armv8', \&power);
$script->finish;
