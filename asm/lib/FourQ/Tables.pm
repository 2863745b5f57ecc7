package FourQ::Tables;

# The shapes of FourQ's tables, as in src/curves/fourq/recode.h, and the steps that make a peer's.
use strict;
use warnings;
use Exporter qw(import);

use constant {
    TABLE_LEN      => 8,
    COLUMNS        => 65,
    COMB_TABLES    => 13,
    COMB_ENTRIES   => 16,
    COMB_SPACING   => 4,
    VERIFY_SPACING => 31,
    SLOTS          => 10,    # that make_table() uses
};

our @EXPORT_OK = qw(TABLE_LEN COLUMNS COMB_TABLES COMB_ENTRIES COMB_SPACING VERIFY_SPACING SLOTS make_table);

# Leaves the table of 392 times the machine's point in its first TABLE_LEN slots.  The machine has:
#   apply(name, ...)          replaces the point by those functions of FourQ::Formulas, in turn
#   add(slot)                 adds the addend there
#   to_addend(slot)           writes the point there as an addend, and keeps it
#   save(slot), load(slot)    copy the point
sub make_table {
    my ($machine) = @_;
    my ($first, $second) = (TABLE_LEN, TABLE_LEN + 1);
    my $endomorphism = sub { $machine->apply(qw(double finish_tau), @_, qw(double finish_tau_dual)) };

    # Doubles the first $count entries, by adding the point to each.
    my $extend = sub {
        my ($count, $slot) = @_;
        $machine->save($slot);
        for my $u (0 .. $count - 1) {
            $machine->load($slot) if $u > 0;
            $machine->add($u);
            $machine->to_addend($count + $u);
        }
    };

    # 392 = 8 (3 * 16 + 1)
    $machine->to_addend(0);
    for my $doublings (1, 4) {
        $machine->apply(('double') x $doublings);
        $machine->add(0);
    }
    $machine->apply(('double') x 3);
    $machine->to_addend(0);
    $machine->save($first);

    $endomorphism->('inner_phi');
    $extend->(1, $second);
    $machine->load($first);
    $endomorphism->('inner_psi');
    $extend->(2, $first);
    $machine->load($second);
    $endomorphism->('inner_psi');
    $extend->(4, $second);
    return;
}

1;
