#!/usr/bin/env perl
# Usage: perl alter.pl SCRIPT OUTPUT
#
# Writes a copy of the kernel "vpclmul" for the constant-time tests, with two changes.  Each
# 256-bit VPCLMULQDQ, which valgrind cannot run, becomes two of 128 bits.  And each load of a digit
# is followed by a leak, which the variable planted_leak turns on (see altered.h).
use strict;
use warnings;

my ($script, $output) = @ARGV;
system($^X, $script, 'elf', $output) == 0 or die "$script failed\n";
open my $in, '<', $output or die "cannot read $output: $!\n";
my $code = do { local $/ = undef; <$in> };
close $in or die "cannot read $output: $!\n";

sub lowered {
    my ($words, $other, $first, $n) = @_;
    return <<___;
	vmovdqu	$first,lanes(%rip)
	vmovdqu	$other,%ymm$n
	vmovdqu	%ymm$n,lanes+32(%rip)
	vmovdqu	lanes+16(%rip),%xmm$n
	vpclmulqdq	$words,lanes+48(%rip),%xmm$n,%xmm$n
	vmovdqu	%xmm$n,lanes+16(%rip)
	vmovdqu	lanes(%rip),%xmm$n
	vpclmulqdq	$words,lanes+32(%rip),%xmm$n,%xmm$n
	vinserti128	\$1,lanes+16(%rip),%ymm$n,%ymm$n
___
}

sub leaks {
    my ($digit) = @_;
    return <<___;
	cmpl	\$1,planted_leak(%rip)
	jb	2f
	ja	1f
	testb	\$1,$digit
	jz	2f
	jmp	2f
1:	push	%rbx
	movzbl	$digit,%ebx
	movzbl	(%rsp,%rbx),%ebx
	mov	%ebx,lanes(%rip)
	pop	%rbx
2:
___
}

$code =~ s/\bfc_gls254_/altered_/g;
$code =~ s/^\tvpclmulqdq\t(\S+?),(\S+),(%ymm\d+),%ymm(\d+)\n/lowered($1, $2, $3, $4)/gem
    or die "found no product\n";
$code =~ s/^(\tvpbroadcastb\t(\S+),%ymm\d+\n)/$1 . leaks($2)/gem or die "found no digit\n";

open my $out, '>', $output or die "cannot write $output: $!\n";
print {$out} $code, ".local\tlanes\n.comm\tlanes,64,32\n";
close $out or die "cannot write $output: $!\n";
