#!/usr/bin/env perl
# Usage: perl fourq-armv8.pl FLAVOUR OUTPUT
#
# FourQ's NEON kernels.  src/curves/fourq/kernels.h gives their contracts.
#
# The lanes are used as in fourq-x86_64.pl.  NEON beats 64-bit multiplies because those take three
# cycles or more each on Cortex-A55 and Neoverse N1, where two 32-bit products take one.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use FourQ::Formulas     qw(double extend add_extended addend_of_extended from_addend);
use FourQ::NEON::Lookup qw(scan negate_addend look_up_comb);
use FourQ::NEON::Machine;
use FourQ::NEON::Quad;
use FourQ::Tables
    qw(TABLE_LEN COLUMNS COMB_TABLES COMB_ENTRIES COMB_SPACING VERIFY_SPACING SLOTS make_table);
use P127::NEON::Memory qw(place);
use Perlasm::AArch64::Script;

use constant { FE4_BYTES => 128, QUAD_BYTES => FourQ::NEON::Machine->QUAD_BYTES };

my ($cursor, $count, $digit, $scratch) = qw(x9 x10 w11 w12);

sub advance {
    my ($function, $pointer, $bytes) = @_;
    $function->emit("\tadd\t$pointer,$pointer,#$bytes");
    return;
}

sub read_fe4 {
    my ($block, $pointer) = @_;
    return FourQ::NEON::Quad->read_fe4($block, place($pointer));
}

# Writes the machine's point to memory, in C's layout.
sub write_point {
    my ($machine, $r) = @_;
    my $write = sub {
        my ($k, $p) = @_;
        $k->gather(@{$p})->write_fe4(place($r));
        return $p;
    };
    $machine->step($write);
    return;
}

# Runs the block $copy for each entry of a table in C's layout, with $table pointing at the entry
# and $cursor at the machine's slot of that number.
sub for_each_entry {
    my ($function, $machine, $table, $copy) = @_;
    my $one_entry = sub {
        $function->block($copy);
        advance($function, $table,  FE4_BYTES);
        advance($function, $cursor, QUAD_BYTES);
    };
    $machine->point_at(0, $cursor);
    $function->repeat($count, TABLE_LEN, $one_entry);
    return;
}

sub prepare {
    my ($function, $table, $p) = @_;
    my $machine = FourQ::NEON::Machine->new($function, SLOTS);
    my $read    = sub {
        my ($k, undef, $block) = @_;
        return [$k->spread(read_fe4($block, $p))];
    };
    my $write = sub {
        my ($block) = @_;
        $machine->read_quad($block, place($cursor), $machine->ADDEND_SIZE)
            ->write_fe4(place($table));
    };
    $machine->step($read);
    make_table($machine);
    for_each_entry($function, $machine, $table, $write);
    return;
}

# A machine whose slots hold a peer's table.
sub machine_with_table {
    my ($function, $table) = @_;
    my $machine = FourQ::NEON::Machine->new($function, TABLE_LEN);
    my $read    = sub {
        my ($block) = @_;
        $machine->write_quad($block, place($cursor), 1, read_fe4($block, $table));
    };
    for_each_entry($function, $machine, $table, $read);
    return $machine;
}

# Lists of digits are read from their end.
sub previous_digit {
    my ($digits) = @_;
    return "\tldrsh\t$digit,[$digits,#-2]!";
}

# The addend for $digit.  $entry takes the block and the digit in every lane, and returns a quad.
sub signed_entry {
    my ($k, $block, $entry) = @_;
    my $lanes = $block->op('dup.4s', $digit);
    return [$k->spread(negate_addend($block, $lanes, $entry->($block, $lanes)))];
}

# Starts from the top column's entry, then doubles and adds for each of the others.
#   entry   as for signed_entry()
#   before  text that runs before each column, if any
#   after   emits what runs after each column but the top, if anything
sub column_loop {
    my ($function, $machine, $columns, %column) = @_;
    my @next_column = (previous_digit($columns), $column{before} // ());
    my $start       = sub {
        my ($k, undef, $block) = @_;
        return from_addend($k, signed_entry($k, $block, $column{entry}));
    };

    # There is no room to hold the addend during the doubling, so it is looked up afterwards.
    my $double_and_add = sub {
        my ($k, $p, $block) = @_;
        my $extended = extend($k, double($k, $p));
        return add_extended($k, $extended, signed_entry($k, $block, $column{entry}));
    };
    my $one_column = sub {
        $function->emit(@next_column);
        $machine->step($double_and_add);
        $column{after}->() if $column{after};
    };
    advance($function, $columns, 2 * COLUMNS);
    $function->emit(@next_column);
    $machine->step($start);
    $function->repeat($count, COLUMNS - 1, $one_column);
    return;
}

sub mul {
    my ($function, $r, $table, $columns) = @_;
    my $machine = machine_with_table($function, $table);
    my $entry   = sub {
        my ($block, $lanes) = @_;
        my @entries = map { $machine->read_quad($block, $machine->slot($_), 1) } 0 .. TABLE_LEN - 1;
        return scan($block, $lanes, @entries);
    };
    column_loop($function, $machine, $columns, entry => $entry);
    write_point($machine, $r);
    return;
}

# Points $cursor at the entry that $digit selects.  The digit must be public.
sub index_vartime {
    my ($table, $entry_bytes) = @_;
    return <<___;
	and	w9,$digit,#0x7fff
	mov	$scratch,#$entry_bytes
	umaddl	$cursor,w9,$scratch,$table
___
}

sub mul_both_vartime {
    my ($function, @arguments) = @_;
    my ($r, $table, $columns, $comb, $digits) = @arguments;
    my $add_comb_entry = sub {
        my ($k, $p, $block) = @_;
        my $extended = extend($k, $p);
        return add_extended($k, $extended,
            signed_entry($k, $block, sub { read_fe4($block, $cursor) }));
    };
    my $machine = machine_with_table($function, $table);
    $machine->point_at(0, $table);
    advance($function, $digits, 2 * VERIFY_SPACING);
    column_loop(
        $function,
        $machine, $columns,
        entry  => sub { $machine->read_quad(shift, place($cursor), 1) },
        before => index_vartime($table, QUAD_BYTES),
        after  => sub {
            $function->emit("\tcmp\t$count,#" . VERIFY_SPACING, "\tb.hi\t.Labove_comb");
            $function->emit(previous_digit($digits),            index_vartime($comb, FE4_BYTES));
            $machine->step($add_comb_entry);
            $function->emit('.Labove_comb:');
        },
    );
    write_point($machine, $r);
    return;
}

# The extended coordinates of four sums, from the machine's slots 0 to 3.
sub read_sums {
    my ($k, $block, $machine) = @_;
    return [map { $k->element($machine->read_quad($block, $machine->slot($_), 1)) } 0 .. 3];
}

# Starts those sums with the entries of the comb's next table, or adds the entries to them.
# Lane n takes the digits of weight 2^n.
sub next_comb_table {
    my ($function, $machine, $comb, $digits, $is_first) = @_;
    my $look_up = sub {
        my ($block) = @_;
        my @entry = look_up_comb($block, $block->input('v0'), place($comb));
        $machine->write_quad($block, $machine->slot(4 + $_), 1, $entry[$_]) for 0 .. 2;
    };
    my $update = sub {
        my ($block) = @_;
        my $k = $machine->four_points($block);
        my ($sum, $difference, $t2d) =
            map { $k->element($machine->read_quad($block, $machine->slot($_), 1)) } 4 .. 6;
        my $q = [$sum, $difference, 2, $t2d];
        my $p =
            $is_first ? from_addend($k, $q) : add_extended($k, read_sums($k, $block, $machine), $q);
        my $new = extend($k, $p);
        $machine->write_quad($block, $machine->slot($_), 1, $k->carried_quad($new->[$_]))
            for 0 .. 3;
    };
    $function->emit("\tldr\td0,[$digits],#" . (2 * COMB_SPACING), "\tsxtl\tv0.4s,v0.4h");
    $function->call('look_up', sub { $function->block($look_up) });
    $function->block($update);
    advance($function, $comb, 96 * COMB_ENTRIES);
    return;
}

# Turns lanes 0 to 2 of the sums into addends in slots 4 to 6.  Returns lane 3.
sub separate_lanes {
    my ($machine, $k, $block) = @_;
    my $four  = $machine->four_points($block);
    my $quads = addend_of_extended($four, read_sums($four, $block, $machine));
    my @parts = map { [$k->spread($four->quad($_))] } @{$quads};
    for my $lane (0 .. 2) {
        my $addend = $k->gather(map { $_->[$lane] } @parts);
        $machine->write_quad($block, $machine->slot(4 + $lane), $machine->ADDEND_SIZE, $addend);
    }
    return from_addend($k, [map { $_->[3] } @parts]);
}

sub mul_base {
    my ($function, $r, $comb, $digits) = @_;
    my $machine = FourQ::NEON::Machine->new($function, 7);
    next_comb_table($function, $machine, $comb, $digits, 1);
    $function->repeat(
        $count,
        COMB_TABLES - 1,
        sub { next_comb_table($function, $machine, $comb, $digits, 0) }
    );

    $machine->step(sub { my ($k, undef, $block) = @_; separate_lanes($machine, $k, $block) });
    for my $lane (reverse 0 .. 2) {
        $machine->apply(qw(double extend));
        $machine->add_extended(4 + $lane);
    }
    write_point($machine, $r);
    return;
}

my $script = Perlasm::AArch64::Script->new(@ARGV);

$script->function('fc_fourq_prepare_neon',          \&prepare);
$script->function('fc_fourq_mul_neon',              \&mul);
$script->function('fc_fourq_mul_base_neon',         \&mul_base);
$script->function('fc_fourq_mul_both_vartime_neon', \&mul_both_vartime);
$script->finish;
