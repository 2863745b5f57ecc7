#!/usr/bin/env perl
# Usage: perl p127-x86_64.pl FLAVOUR OUTPUT
#
# The exponentiation modulo 2^127 - 1 of src/field/p127_power.h, on mulx.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use Perlasm::X86_64::Script;

my $script = Perlasm::X86_64::Script->new(@ARGV);

# The running power, which is at most p, and twice its high word.
my ($low, $high, $twice) = qw(%r8 %r9 %r10);

# A product is ($low, $bottom1) + 2^64 ($middle0, $middle1) + 2^127 (2 top), with twice its top in
# ($top0, $high).  The middle is below 2^128 - 2^64.
my ($bottom1, $middle0, $middle1, $top0) = qw(%rax %rsi %r11 %rbx);
my $count  = '%ecx';
my $LOW_63 = $script->constant('low_63', '.quad', '0x7fffffffffffffff') . '(%rip)';

# Adds the product's bits from 127 up to those below.  That sum is at most 2p, so folding its own
# bit 127 leaves at most p.  Each product waits for the last, so the carry chains are kept short.
my $reduce = <<___;
	add	$middle0,$bottom1
	adc	\$0,$middle1
	mov	$LOW_63,$twice
	and	$bottom1,$twice
	add	$top0,$low
	adc	$twice,$high
	add	$bottom1,$bottom1
	adc	$middle1,$middle1
	adc	\$0,$high
	add	$middle1,$low
	adc	\$0,$high		# the sum
	mov	$high,$twice
	add	$twice,$twice
	lea	2($twice),$high
	adc	\$0,$low
	cmovc	$high,$twice
	rorx	\$1,$twice,$high
___

my $square = <<___;
	mov	$low,%rdx
	mulx	%rdx,$low,$bottom1
	mulx	$twice,$middle0,$middle1
	mov	$twice,%rdx
	mulx	$high,$top0,$high
$reduce
___

# Multiplies by the element at the two addresses.
sub multiply {
    my ($other_low, $other_high) = @_;
    return <<___;
	mov	$low,%rdx
	mulx	$other_high,$middle0,$middle1
	mulx	$other_low,$low,$bottom1
	mov	$other_low,%rdx
	mulx	$high,$top0,$high
	add	$top0,$middle0
	adc	$high,$middle1
	mov	$other_high,%rdx
	mulx	$twice,$top0,$high
$reduce
___
}

$script->function(
    'fc_p127_power_bmi2',
    sub {
        my ($function, $r, $a) = @_;
        my %saved;    # n => the addresses of a^(2^n - 1)
        my $ones = 1;
        $function->emit("\tmov\t0($a),$low", "\tmov\t8($a),$high", "\tlea\t($high,$high),$twice");
        for my $more (1, 2, 1, 5, 10, 5, 25, 50, 25) {
            $saved{$ones} = [map { $function->address($function->reserve(8)) } 0, 1];
            $function->emit(<<___);
	mov	$low,$saved{$ones}[0]
	mov	$high,$saved{$ones}[1]
	mov	\$$more,$count
___
            $function->loop($count, sub { $function->emit($square) });
            $function->emit(multiply(@{ $saved{$more} }));
            $ones += $more;
        }
        $function->emit("\tmov\t$low,0($r)", "\tmov\t$high,8($r)");
    },
    saves => [$top0],
);
$script->finish;
