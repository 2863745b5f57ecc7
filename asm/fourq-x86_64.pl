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
use FourQ::AVX2::FourPoints;
use FourQ::AVX2::Lookup qw(scan negate_addend look_up_comb);
use FourQ::AVX2::Machine;
use FourQ::AVX2::Memory qw(QUAD_BYTES FE4_BYTES place read_quad write_quad read_fe4 write_fe4);
use FourQ::Formulas     qw(double add extend add_extended addend_of_extended from_addend);
use FourQ::Tables       qw(TABLE_LEN COLUMNS COMB_TABLES COMB_ENTRIES COMB_SPACING VERIFY_SPACING SLOTS make_table);
use Perlasm::X86_64::Script;

my ($cursor, $count, $frame) = qw(%rax %r10 %r11);

sub write_point {
    my ($machine, $r) = @_;
    $machine->step(
        sub {
            my ($k, $p, $block) = @_;
            write_fe4($block, place($r), $k->gather(@{$p}));
            return $p;
        }
    );
    return;
}

# Runs a block for each entry of a table in C's layout, with that entry's place and its slot's.
sub for_each_entry {
    my ($function, $machine, $table, $write) = @_;
    $function->emit("\tlea\t" . $machine->slot(0)->(0) . ",$cursor", "\tmov\t\$" . TABLE_LEN . ",$count");
    $function->loop(
        $count,
        sub {
            $function->block(sub { $write->($_[0], place($table), place($cursor)) });
            $function->emit("\tadd\t\$" . FE4_BYTES . ",$table", "\tadd\t\$" . QUAD_BYTES . ",$cursor");
        }
    );
    return;
}

# A machine whose slots hold a peer's table.
sub machine_with_table {
    my ($function, $table) = @_;
    my $machine = FourQ::AVX2::Machine->new($function, TABLE_LEN);
    for_each_entry($function, $machine, $table, sub { write_quad($_[0], $_[2], 1, read_fe4(@_[0, 1])) });
    return $machine;
}

sub prepare {
    my ($function, $table, $p) = @_;
    my $machine = FourQ::AVX2::Machine->new($function, SLOTS);
    $machine->step(sub { [$_[0]->spread(read_fe4($_[2], place($p)))] });
    make_table($machine);
    for_each_entry($function, $machine, $table,
        sub { write_fe4(@_[0, 1], read_quad($_[0], $_[2], $machine->ADDEND_SIZE)) });
    return;
}

# Doubles and adds, from the top column down.  $entry takes a block and a digit, and returns the
# table's quad; $before and $after emit code around each step.  $count is 1 above the column.
sub column_loop {
    my ($function, $machine, $columns, %hooks) = @_;
    my $addend = sub {
        my ($k, $block) = @_;
        my $digit = $block->load_with('vpbroadcastw', "-2($columns,$count,2)");
        return [$k->spread(negate_addend($block, $digit, $hooks{entry}->($block, $digit)))];
    };
    $function->emit("\tmov\t\$" . COLUMNS . ",$count", @{ $hooks{before} // [] });
    $machine->step(sub { from_addend($_[0], $addend->(@_[0, 2])) });
    $function->emit("\tdec\t$count");
    $function->loop(
        $count,
        sub {
            $function->emit(@{ $hooks{before} // [] });
            $machine->step(
                sub {
                    my ($k, $p, $block) = @_;
                    my $q = $addend->($k, $block);
                    return add($k, double($k, $p), $q);
                }
            );
            $hooks{after}->() if $hooks{after};
        }
    );
    return;
}

sub mul {
    my ($function, $r, $table, $columns) = @_;
    my $machine = machine_with_table($function, $table);
    my $entry   = sub {
        my ($block, $digit) = @_;
        return scan($block, $digit, map { read_quad($block, $machine->slot($_), 1) } 0 .. TABLE_LEN - 1);
    };
    column_loop($function, $machine, $columns, entry => $entry);
    write_point($machine, $r);
    return;
}

# Points $cursor at the entry that a public digit selects.
sub index_vartime {
    my ($digits, $table, $bytes) = @_;
    return <<___;
	movzwl	-2($digits,$count,2),%eax
	and	\$0x7fff,%eax
	imul	\$$bytes,$cursor,$cursor
	add	$table,$cursor
___
}

sub mul_both_vartime {
    my ($function, @arguments) = @_;
    my ($r, $table, $columns, $comb, $digits) = @arguments;
    my $machine       = machine_with_table($function, $table);
    my $add_generator = sub {
        my $skip = '.Lno_digit_yet';
        $function->emit("\tcmp\t\$" . VERIFY_SPACING . ",$count", "\tja\t$skip", index_vartime($digits, $comb, FE4_BYTES));
        $machine->step(
            sub {
                my ($k, $p, $block) = @_;
                my $digit = $block->load_with('vpbroadcastw', "-2($digits,$count,2)");
                return add($k, $p, [$k->spread(negate_addend($block, $digit, read_fe4($block, place($cursor))))]);
            }
        );
        $function->emit("$skip:");
    };
    $function->emit("\tlea\t" . $machine->slot(0)->(0) . ",$table");
    column_loop(
        $function, $machine, $columns,
        before => [index_vartime($columns, $table, QUAD_BYTES)],
        entry  => sub { read_quad($_[0], place($cursor), 1) },
        after  => $add_generator,
    );
    write_point($machine, $r);
    return;
}

sub read_sums {
    my ($k, $block, $machine) = @_;
    return [map { $k->element(read_quad($block, $machine->slot($_), 1)) } 0 .. 3];
}

# Leaves in the machine's slots 0 to 3 the extended coordinates of four sums: lane n has that of
# the comb's entries of weight 2^n.
sub sum_comb {
    my ($function, $machine, $comb, $digits) = @_;
    my $with_next_entries = sub {
        my ($write) = @_;
        $function->block(
            sub {
                my ($block) = @_;
                my $k = FourQ::AVX2::FourPoints->new($block);
                my ($sum, $difference, $t2d) =
                    map { $k->element($_) } look_up_comb($block, $block->load_with('vpmovsxwq', "($digits)"), place($comb));
                my $new = extend($k, $write->($k, read_sums($k, $block, $machine), [$sum, $difference, 2, $t2d]));
                write_quad($block, $machine->slot($_), 1, $k->carried_quad($new->[$_])) for 0 .. 3;
            }
        );
        $function->emit("\tadd\t\$" . 96 * COMB_ENTRIES . ",$comb", "\tadd\t\$" . 2 * COMB_SPACING . ",$digits");
    };
    $with_next_entries->(sub { from_addend(@_[0, 2]) });
    $function->emit("\tmov\t\$" . (COMB_TABLES - 1) . ",$count");
    $function->loop($count, sub { $with_next_entries->(\&add_extended) });
    return;
}

sub mul_base {
    my ($function, $r, $comb, $digits) = @_;
    my $machine = FourQ::AVX2::Machine->new($function, 4);
    sum_comb($function, $machine, $comb, $digits);

    # Lanes 0 to 2 become addends in those slots, and lane 3 the point.
    $machine->step(
        sub {
            my ($one, undef, $block) = @_;
            my $four    = FourQ::AVX2::FourPoints->new($block);
            my $addends = addend_of_extended($four, read_sums($four, $block, $machine));
            my @parts   = map { [$one->spread($four->quad($_))] } @{$addends};
            my @lanes;
            for my $n (0 .. 3) {
                push @lanes, [map { $_->[$n] } @parts];
            }
            write_quad($block, $machine->slot($_), $machine->ADDEND_SIZE, $one->gather(@{ $lanes[$_] })) for 0 .. 2;
            return from_addend($one, $lanes[3]);
        }
    );
    for my $n (reverse 0 .. 2) {
        $machine->apply(qw(double extend));
        $machine->add_extended($n);
    }
    write_point($machine, $r);
    return;
}

my $script  = Perlasm::X86_64::Script->new(@ARGV);
my @options = (frame => $frame, window => 1);
$script->function('fc_fourq_prepare_avx2',          \&prepare,          @options);
$script->function('fc_fourq_mul_avx2',              \&mul,              @options);
$script->function('fc_fourq_mul_base_avx2',         \&mul_base,         @options);
$script->function('fc_fourq_mul_both_vartime_avx2', \&mul_both_vartime, @options);
$script->finish;
