#!/usr/bin/env perl
# Usage: perl fourq-x86_64.pl FLAVOUR OUTPUT
#
# FourQ's AVX2 kernels.  src/curves/fourq/kernels.h gives their contracts.
#
# Doubling and addition each take two groups of four multiplications in F_p^2, so one point fills
# the four lanes of a vector.  A multiple of the generator is a sum with no doublings between its
# terms, so there each lane keeps a sum of its own.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use FourQ::AVX2::Lookup qw(scan negate_addend look_up_comb);
use FourQ::AVX2::Machine;
use FourQ::AVX2::Memory qw(QUAD_BYTES FE4_BYTES place read_quad write_quad read_fe4 write_fe4);
use FourQ::Formulas     qw(double add extend add_extended addend_of_extended from_addend);
use FourQ::Tables
    qw(TABLE_LEN COLUMNS COMB_TABLES COMB_ENTRIES COMB_SPACING VERIFY_SPACING SLOTS make_table);
use Perlasm::X86_64::Script;

my ($cursor, $count, $frame) = qw(%rax %r10 %r11);

sub set_count {
    my ($function, $value) = @_;
    $function->emit("\tmov\t\$$value,$count");
    return;
}

sub advance {
    my ($function, $pointer, $bytes) = @_;
    $function->emit("\tadd\t\$$bytes,$pointer");
    return;
}

# Writes the machine's point to memory, in C's layout.
sub write_point {
    my ($machine, $r) = @_;
    my $write = sub {
        my ($k, $p, $block) = @_;
        write_fe4($block, place($r), $k->gather(@{$p}));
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
    set_count($function, TABLE_LEN);
    $function->loop($count, $one_entry);
    return;
}

sub prepare {
    my ($function, $table, $p) = @_;
    my $machine = FourQ::AVX2::Machine->new($function, SLOTS);
    my $read    = sub {
        my ($k, undef, $block) = @_;
        return [$k->spread(read_fe4($block, place($p)))];
    };
    my $write = sub {
        my ($block) = @_;
        write_fe4($block, place($table), read_quad($block, place($cursor), $machine->ADDEND_SIZE));
    };
    $machine->step($read);
    make_table($machine);
    for_each_entry($function, $machine, $table, $write);
    return;
}

# A machine whose slots hold a peer's table.
sub machine_with_table {
    my ($function, $table) = @_;
    my $machine = FourQ::AVX2::Machine->new($function, TABLE_LEN);
    my $read    = sub {
        my ($block) = @_;
        write_quad($block, place($cursor), 1, read_fe4($block, place($table)));
    };
    for_each_entry($function, $machine, $table, $read);
    return $machine;
}

# Loops count digits from 1, so this is digit $count - 1 of a list.
sub digit_address {
    my ($digits) = @_;
    return "-2($digits,$count,2)";
}

# The addend for the current digit.  $entry takes the block and the digit, and returns a quad.
sub signed_entry {
    my ($k, $block, $digits, $entry) = @_;
    my $digit = $block->load_with('vpbroadcastw', digit_address($digits));
    return [$k->spread(negate_addend($block, $digit, $entry->($block, $digit)))];
}

# Starts from the top column's entry, then doubles and adds for each of the others.
#   entry   as for signed_entry()
#   before  text that runs before each column, if any
#   after   emits what runs after each column but the top, if anything
sub column_loop {
    my ($function, $machine, $columns, %column) = @_;
    my $start = sub {
        my ($k, undef, $block) = @_;
        return from_addend($k, signed_entry($k, $block, $columns, $column{entry}));
    };
    my $double_and_add = sub {
        my ($k, $p, $block) = @_;
        my $q = signed_entry($k, $block, $columns, $column{entry});
        return add($k, double($k, $p), $q);
    };
    my $one_column = sub {
        $function->emit($column{before} // ());
        $machine->step($double_and_add);
        $column{after}->() if $column{after};
    };
    set_count($function, COLUMNS);
    $function->emit($column{before} // ());
    $machine->step($start);
    $function->emit("\tdec\t$count");
    $function->loop($count, $one_column);
    return;
}

sub mul {
    my ($function, $r, $table, $columns) = @_;
    my $machine = machine_with_table($function, $table);
    my $entry   = sub {
        my ($block, $digit) = @_;
        my @entries = map { read_quad($block, $machine->slot($_), 1) } 0 .. TABLE_LEN - 1;
        return scan($block, $digit, @entries);
    };
    column_loop($function, $machine, $columns, entry => $entry);
    write_point($machine, $r);
    return;
}

# Points $cursor at the entry that the current digit selects.  The digit must be public.
sub index_vartime {
    my ($digits, $table, $entry_bytes) = @_;
    my $digit = digit_address($digits);
    return <<___;
	movzwl	$digit,%eax
	and	\$0x7fff,%eax
	imul	\$$entry_bytes,$cursor,$cursor
	add	$table,$cursor
___
}

sub mul_both_vartime {
    my ($function, @arguments) = @_;
    my ($r, $table, $columns, $comb, $digits) = @arguments;
    my $find_comb_entry = index_vartime($digits, $comb, FE4_BYTES);
    my $comb_entry      = sub { read_fe4(shift, place($cursor)) };
    my $add_comb_entry  = sub {
        my ($k, $p, $block) = @_;
        return add($k, $p, signed_entry($k, $block, $digits, $comb_entry));
    };

    # The comb is larger than the first-level cache, so ask for its entries now.
    set_count($function, VERIFY_SPACING);
    $function->loop($count, sub { $function->emit($find_comb_entry, <<___) });
	prefetcht0	0($cursor)
	prefetcht0	64($cursor)
___

    my $machine = machine_with_table($function, $table);
    $machine->point_at(0, $table);
    column_loop(
        $function,
        $machine, $columns,
        entry  => sub { read_quad(shift, place($cursor), 1) },
        before => index_vartime($columns, $table, QUAD_BYTES),
        after  => sub {
            $function->emit("\tcmp\t\$" . VERIFY_SPACING . ",$count", "\tja\t.Labove_comb");
            $function->emit($find_comb_entry);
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
    return [map { $k->element(read_quad($block, $machine->slot($_), 1)) } 0 .. 3];
}

# Starts those sums with the entries of the comb's next table, or adds the entries to them.
# Lane n takes the digits of weight 2^n.
sub next_comb_table {
    my ($function, $machine, $comb, $digits, $is_first) = @_;
    my $update = sub {
        my ($block) = @_;
        my $k       = $machine->four_points($block);
        my @entry = look_up_comb($block, $block->load_with('vpmovsxwq', "($digits)"), place($comb));
        my ($sum, $difference, $t2d) = map { $k->element($_) } @entry;
        my $q = [$sum, $difference, 2, $t2d];
        my $p =
            $is_first ? from_addend($k, $q) : add_extended($k, read_sums($k, $block, $machine), $q);
        my $new = extend($k, $p);
        write_quad($block, $machine->slot($_), 1, $k->carried_quad($new->[$_])) for 0 .. 3;
    };
    $function->block($update);
    advance($function, $comb,   96 * COMB_ENTRIES);
    advance($function, $digits, 2 * COMB_SPACING);
    return;
}

# Turns lanes 0 to 2 of the sums into addends in the slots of those numbers.  Returns lane 3.
sub separate_lanes {
    my ($machine, $k, $block) = @_;
    my $four  = $machine->four_points($block);
    my $quads = addend_of_extended($four, read_sums($four, $block, $machine));
    my @parts = map { [$k->spread($four->quad($_))] } @{$quads};
    for my $lane (0 .. 2) {
        my $addend = $k->gather(map { $_->[$lane] } @parts);
        write_quad($block, $machine->slot($lane), $machine->ADDEND_SIZE, $addend);
    }
    return from_addend($k, [map { $_->[3] } @parts]);
}

sub mul_base {
    my ($function, $r, $comb, $digits) = @_;
    my $machine = FourQ::AVX2::Machine->new($function, 4);
    next_comb_table($function, $machine, $comb, $digits, 1);
    set_count($function, COMB_TABLES - 1);
    $function->loop($count, sub { next_comb_table($function, $machine, $comb, $digits, 0) });

    $machine->step(sub { my ($k, undef, $block) = @_; separate_lanes($machine, $k, $block) });
    for my $lane (reverse 0 .. 2) {
        $machine->apply(qw(double extend));
        $machine->add_extended($lane);
    }
    write_point($machine, $r);
    return;
}

my $script = Perlasm::X86_64::Script->new(@ARGV);
$script->function('fc_fourq_prepare_avx2',          \&prepare,          frame => $frame);
$script->function('fc_fourq_mul_avx2',              \&mul,              frame => $frame);
$script->function('fc_fourq_mul_base_avx2',         \&mul_base,         frame => $frame);
$script->function('fc_fourq_mul_both_vartime_avx2', \&mul_both_vartime, frame => $frame);
$script->finish;
