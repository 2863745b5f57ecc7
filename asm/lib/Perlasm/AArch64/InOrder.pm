package Perlasm::AArch64::InOrder;

# Reorders finished NEON code, with its spills, for a core that issues in order.  Cores that issue
# out of order care little.  The pipeline is Cortex-A55's, as llvm-mca describes it:
#   - a cycle issues two instructions, of which only the first may be a 128-bit operation;
#   - there is one load and one store unit;
#   - results are written in order, so a short instruction waits behind a long one.
use strict;
use warnings;
use Exporter                       qw(import);
use List::Util                     qw(max reduce);
use Perlasm::AArch64::Instructions qw(form_of);

our @EXPORT_OK = qw(reorder);

# Among instructions that can issue equally soon, the one written first goes first, but each cycle
# of latency counts as this many places later.  No one weight is best for all code.
my @LATENCY_WEIGHTS = (0, 8, 1000);

# An address counts as one more register: Perlasm::Block spells each in one way.
sub parse {
    my ($line)     = @_;
    my ($mnemonic) = $line =~ /(\w+)/;
    my $form       = form_of($mnemonic);
    my ($first, @rest) = $line =~ /\b[vq](\d+)/g;
    my ($address) = $line =~ /,(\[.*\])$/;
    my %node      = (line => $line, latency => $form->{latency}, later => [], waiting => 0);

    return { %node, unit => 'store', writes => $address, reads => [$first] } if $mnemonic eq 'str';
    return { %node, unit => 'load',  writes => $first, reads => [$address] } if $mnemonic eq 'ldr';
    push @rest, $first if $form->{accumulates};
    return {
        %node,
        unit   => $line =~ /[.](?:16b|4s|2d|1q)/ ? 'wide' : 'narrow',
        writes => $first,
        reads  => \@rest
    };
}

# An edge [node, cycles] leads to a node that must come later.
sub graph {
    my (@lines) = @_;
    my @nodes = map { parse($_) } @lines;
    my (%writer, %readers);
    for my $index (0 .. $#nodes) {
        my $node   = $nodes[$index];
        my $target = $node->{writes};
        my @before = map { [$_, $_->{latency}] } grep { defined } @writer{ @{ $node->{reads} } };
        push @before, map { [$_, 0] } $writer{$target} // (), @{ delete $readers{$target} // [] };
        push @{ $_->[0]{later} }, [$node, $_->[1]] for @before;
        push @{ $readers{$_} },   $node            for grep { $_ ne $target } @{ $node->{reads} };
        $writer{$target} = $node;
        @{$node}{qw(index waiting)} = ($index, scalar @before);
    }
    return @nodes;
}

sub earliest_issue {
    my ($core, $node, $ready) = @_;
    my ($unit, @issued) = ($node->{unit}, @{ $core->{issued} });
    my $pairs =
           @issued < 2
        && $unit ne 'wide'
        && ($issued[0] ne $unit || $unit eq 'narrow')
        && "$issued[0] $unit" ne 'wide narrow';
    return max $core->{cycle} + ($pairs ? 0 : 1), $ready // 0,
        $unit eq 'store' ? 0 : $core->{written} - $node->{latency};
}

sub issue {
    my ($core, $node, $cycle) = @_;
    $core->{issued} = [] if $cycle > $core->{cycle};
    push @{ $core->{issued} }, $node->{unit};
    $core->{cycle}   = $cycle;
    $core->{written} = $cycle + $node->{latency} if $node->{unit} ne 'store';
    return;
}

sub schedule {
    my ($nodes, $weight) = @_;
    my %core    = (cycle => 0, written => 0, issued => ['wide']);
    my @waiting = map  { $_->{waiting} } @{$nodes};
    my @free    = grep { !$_->{waiting} } @{$nodes};
    my (@ready, @lines);
    while (@free) {
        my $best = reduce { ($a->[1] <=> $b->[1] || $b->[2] <=> $a->[2]) <= 0 ? $a : $b }
            map {
            [
                $_,
                earliest_issue(\%core, $_, $ready[$_->{index}]),
                -$_->{index} - $weight * $_->{latency}
            ]
            } @free;
        my ($node, $cycle) = @{$best};
        issue(\%core, $node, $cycle);
        push @lines, $node->{line};
        @free = grep { $_ != $node } @free;
        for my $edge (@{ $node->{later} }) {
            my $next = $edge->[0]{index};
            $ready[$next] = max $ready[$next] // 0, $cycle + $edge->[1];
            push @free, $edge->[0] if !--$waiting[$next];
        }
    }
    return { cycles => $core{cycle}, lines => \@lines };
}

sub reorder {
    my (@lines) = @_;
    my @nodes   = graph(@lines);
    my $best    = reduce { $b->{cycles} < $a->{cycles} ? $b : $a }
        map { schedule(\@nodes, $_) } @LATENCY_WEIGHTS;
    return @{ $best->{lines} };
}

1;
