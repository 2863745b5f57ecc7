#!/usr/bin/env perl
# Usage: perl kummer-x86_64.pl FLAVOUR OUTPUT
#
# Kummer's kernels for AVX2 with FMA.  src/curves/kummer/kernels.h gives their contracts.
#
# A ladder has the four coordinates of a point in the four lanes of a vector.  A multiple of the
# generator is a sum of table entries, so there each lane keeps a sum of its own.  The arithmetic
# is in doubles, and this script stops unless it can prove that no instruction loses a bit.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use Kummer::FMA::Field qw(with_rounding);
use Kummer::FMA::Ladders;
use Kummer::FMA::Sums;
use Perlasm::X86_64::Script;

use constant {
    SCALAR_BITS => 250,
    DIGITS      => 52,
    MULTIPLES   => 16,
    ENTRY_BYTES => 64,
    LANES       => 4,
};

my ($count, $lane, $found, $frame) = qw(%rcx %r8 %r9 %r11);

# Runs ladders side by side, on consecutive elements of the arrays r, base and k.
sub run_ladders {
    my ($function, $ladders, $r, $base, $k) = @_;
    my $step = sub {
        $ladders->set_masks($count);
        $function->block(sub { $ladders->step(@_) });
    };
    my $body = sub {
        $ladders->read_scalars($k);
        $function->block(sub { $ladders->start(@_, $base) });
        $function->repeat($count, SCALAR_BITS, $step);
        $ladders->set_masks($count);
        $function->block(sub { $ladders->finish(@_, $r) });
    };
    return with_rounding($function, $body);
}

sub ladder {
    my ($function, @arguments) = @_;
    return run_ladders($function, Kummer::FMA::Ladders->new($function, 1), @arguments);
}

sub ladder_pair {
    my ($function, @arguments) = @_;
    return run_ladders($function, Kummer::FMA::Ladders->new($function, 2), @arguments);
}

# Of the values, the one whose index is in each lane of $index from bit $bit up.
sub choose {
    my ($block, $index, $bit, @values) = @_;
    return $values[0] if @values == 1;
    my @halves = map { choose($block, $index, $bit - 1, splice @values, 0, $_) } (@values / 2) x 2;
    return $block->op('vblendvpd', @halves, $block->op('vpsllq', $index, 63 - $bit));
}

# Copies the entry that a digit's size selects from a row to $found.  Reads the whole row.
sub scan_row {
    my ($block, $row, $digit) = @_;
    my $signed = $block->load_with('vpbroadcastb', "($digit)");
    my $index  = $block->op('vpxor', $signed, $block->op('vpsrad', $signed, 31));
    for my $half (0, 32) {
        my @entries =
            map { $block->memory(ENTRY_BYTES * $_ + $half . "($row)") } 0 .. MULTIPLES - 1;
        $block->store(choose($block, $index, 3, @entries), "$half($found)");
    }
    return;
}

# Makes the next four digits' entries the terms of the sums, and advances $row and $digit.
sub look_up {
    my ($function, $sums, $row, $digit) = @_;
    my $entries  = $function->reserve(LANES * ENTRY_BYTES);
    my $one_lane = sub {
        $function->block(sub { scan_row(@_, $row, $digit) });
        $function->emit(
            "\tadd\t\$" . MULTIPLES * ENTRY_BYTES . ",$row",
            "\tadd\t\$" . ENTRY_BYTES . ",$found",
            "\tinc\t$digit"
        );
    };
    $function->emit("\tlea\t$entries($frame),$found");
    $function->repeat($lane, LANES, $one_lane);
    $function->block(sub { $sums->read_terms(@_, $frame, $entries, -1 * LANES . "($digit)") });
    return;
}

sub table_sum {
    my ($function, $r, $table, $digit) = @_;
    my $sums   = Kummer::FMA::Sums->new($function);
    my $inline = sub {
        my ($name, @more) = @_;
        $function->block(sub { $sums->$name(@_, @more) });
    };
    my $routine = sub {
        my ($name) = @_;
        $function->call($name, sub { $inline->($name) });
    };
    my $look_up = sub {
        $function->call('look_up', sub { look_up($function, $sums, $table, $digit) });
    };
    my $add_next = sub { $look_up->(); $routine->($_) for qw(scale add) };
    my $body     = sub {
        $look_up->();
        $inline->('start');
        $function->repeat($count, DIGITS / LANES - 1, $add_next);
        for my $distance (1, 2) {
            $inline->('borrow_partners', $distance);
            $routine->('scale');
            $inline->('return_partners', $distance);
            $routine->('add');
        }
        $inline->('write_first', $r);
    };
    with_rounding($function, $body);
    return;
}

my $script = Perlasm::X86_64::Script->new(@ARGV);
$script->function('fc_kummer_ladder_fma',      \&ladder);
$script->function('fc_kummer_ladder_pair_fma', \&ladder_pair);
$script->function('fc_kummer_table_sum_fma',   \&table_sum, frame => $frame);
$script->finish;
