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

# The running power, and the words of a product above it.
my ($low, $high, $t0, $t1, $t2, $t3, $carry) = qw(%r8 %r9 %r10 %r11 %rbx %r12 %rax);
my $count = '%ecx';

# ($low, $high) = the product in $t0 .. $t3, reduced.  In: at most p^2.  Out: at most p.
my $reduce = <<___;
	btr	\$63,$t1
	adc	$t2,$t2
	adc	$t3,$t3			# the bits from 127 up
	lea	($t0,$t2),$low
	add	$t2,$t0
	adc	$t3,$t1
	btr	\$63,$t1
	adc	\$0,$low
	adc	\$0,$t1
	mov	$t1,$high
___

my $square = <<___;
	mov	$low,%rdx
	lea	($high,$high),$carry
	mulx	$low,$t0,$t1
	mulx	$carry,$low,$carry
	mov	$high,%rdx
	mulx	$high,$t2,$t3
	add	$low,$t1
	adc	$carry,$t2
	adc	\$0,$t3
$reduce
___

# Multiplies by the element at the two addresses.
sub multiply {
    my ($other_low, $other_high) = @_;
    return <<___;
	mov	$other_low,%rdx
	mulx	$low,$t0,$t1
	mulx	$high,$carry,%rcx
	mov	$other_high,%rdx
	mulx	$high,$t2,$t3
	mulx	$low,$low,$high
	add	$carry,$low
	adc	%rcx,$high		# the middle terms sum to less than 2^128
	add	$low,$t1
	adc	$high,$t2
	adc	\$0,$t3
$reduce
___
}

$script->function(
    'fc_p127_power_bmi2',
    sub {
        my ($function, $r, $a) = @_;
        my %saved;    # n => the addresses of a^(2^n - 1)
        my $ones = 1;
        $function->emit("\tmov\t0($a),$low", "\tmov\t8($a),$high");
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
    saves => [$t2, $t3],
);
$script->finish;
