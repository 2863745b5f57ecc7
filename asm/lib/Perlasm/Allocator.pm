package Perlasm::Allocator;

# Gives registers to the values of one block, in one pass.  When none is free, the value that is
# needed last moves to the frame (Belady's rule).
use strict;
use warnings;
use List::Util qw(first reduce uniq);

sub new {
    my ($class, $block) = @_;
    return bless {
        block    => $block,
        reserved => { map { $_ => 1 } @{ $block->{reserve} } },
        register => {},    # value's id => the register that holds it
        holder   => {},    # register => value
        slot     => {},    # value's id => index of its place in the frame
        uses     => {},    # value's id => positions of its remaining uses
        lines    => [],
    }, $class;
}

# Returns the lines of assembly for the instructions, in the order given.
sub run {
    my ($self, @instructions) = @_;
    my $block = $self->{block};
    for my $position (0 .. $#instructions) {
        push @{ $self->{uses}{ $_->{id} } }, $position
            for grep { ref } @{ $instructions[$position]{sources} };
    }
    for my $call (grep { $_->{call} } reverse @instructions) {
        @{ $self->{wish} }{ map { $_->{id} } @{ $call->{sources} } } = @{ $call->{registers} };
    }
    for my $output (@{ $block->{outputs} }) {
        push @{ $self->{uses}{ $output->[0]{id} } }, scalar @instructions;
        $self->{wish}{ $output->[0]{id} } = $output->[1];
    }
    $self->assign($_, $_->{register}) for grep { $self->is_live($_) } @{ $block->{inputs} };
    $_->{call} ? $self->place_call($_) : $self->place($_) for @instructions;
    $self->deliver(@{ $block->{outputs} });
    return @{ $self->{lines} };
}

sub is_live {
    my ($self, $value) = @_;
    return scalar @{ $self->{uses}{ $value->{id} } // [] };
}

sub emit {
    my ($self, @lines) = @_;
    push @{ $self->{lines} }, @lines;
    return;
}

sub assign {
    my ($self, $value, $register) = @_;
    $self->{register}{ $value->{id} } = $register;
    $self->{holder}{$register} = $value;
    return $register;
}

sub vacate {
    my ($self, $value) = @_;
    my $register = delete $self->{register}{ $value->{id} };
    delete $self->{holder}{$register} if defined $register;
    return;
}

# Forgets a value that has no use left.
sub release {
    my ($self, $value) = @_;
    $self->vacate($value);
    my $slot = delete $self->{slot}{ $value->{id} };
    $self->{slot_taken}{ $value->{class} }[$slot] = 0 if defined $slot;
    return;
}

# Where memory holds the value, if it does.
sub address {
    my ($self, $value) = @_;
    my $slot = $self->{slot}{ $value->{id} };
    return $value->{home} if !defined $slot;
    return $self->{block}{frame}->spill_slot($self->{block}->size_of($value->{class}), $slot);
}

# Makes sure that memory holds the value.
sub back_up {
    my ($self, $value) = @_;
    return if defined $self->address($value);
    my $taken = $self->{slot_taken}{ $value->{class} } //= [];
    my $slot  = first { !$taken->[$_] } 0 .. @{$taken};
    $taken->[$slot] = 1;
    $self->{slot}{ $value->{id} } = $slot;
    return $self->emit(
        $self->{block}->store_text($self->address($value), $self->{register}{ $value->{id} }));
}

sub evict {
    my ($self, $value) = @_;
    $self->back_up($value);
    $self->vacate($value);
    return;
}

# A register for the value, other than those in %$busy.
sub find_register {
    my ($self, $value, $busy) = @_;
    my @usable =
        grep { !$self->{reserved}{$_} && !$busy->{$_} } $self->{block}->registers($value->{class});
    die "one instruction needs more registers than there are\n" if !@usable;
    my @free = grep { !$self->{holder}{$_} } @usable;
    my $wish = $self->{wish}{ $value->{id} } // q{};
    return (first { $_ eq $wish } @free) // $free[-1] if @free;

    my $victim = reduce { $self->{uses}{ $b->{id} }[0] > $self->{uses}{ $a->{id} }[0] ? $b : $a }
        map { $self->{holder}{$_} } @usable;
    my $register = $self->{register}{ $victim->{id} };
    $self->evict($victim);
    return $register;
}

sub copy {
    my ($self, $value, $to) = @_;
    my $from = $self->{register}{ $value->{id} };
    $self->emit(
        defined $from
        ? $self->{block}->move_text($to, $from)
        : $self->{block}->load_text($to, $self->address($value))
    );
    return $to;
}

# Of the sources that are only in memory and may stay there, the position of the least used.
sub choose_fold {
    my ($self, $instruction) = @_;
    my $sources    = $instruction->{sources};
    my @candidates = grep {
        my $value = $sources->[$_];
        ref $value && !$self->{register}{ $value->{id} } && 1 == grep { ref && $_ == $value }
            @{$sources}
    } @{ $instruction->{fold} };
    return
        reduce { $self->is_live($sources->[$b]) <= $self->is_live($sources->[$a]) ? $b : $a }
        @candidates;
}

# Brings the sources into registers, bar one that may be folded, and returns their operands.
sub fetch_sources {
    my ($self, $instruction, $busy) = @_;
    my @sources = @{ $instruction->{sources} };
    my $fold    = $self->choose_fold($instruction) // -1;
    $busy->{$_} = 1
        for grep { defined } map { $self->{register}{ $_->{id} } } grep { ref } @sources;
    my @operands = @sources;
    for my $i (grep { ref $sources[$_] } 0 .. $#sources) {
        my $value = $sources[$i];
        $operands[$i] = $i == $fold ? $self->address($value) : $self->{register}{ $value->{id} }
            // $self->assign($value, $self->copy($value, $self->find_register($value, $busy)));
        $busy->{ $operands[$i] } = 1;
    }
    shift @{ $self->{uses}{ $_->{id} } } for grep { ref } @sources;
    return @operands;
}

# The register of a result that overwrites a source: that of a dying source, or else a copy's.
sub tie_result {
    my ($self, $instruction, $n, $operands, $busy) = @_;
    my $sources   = $instruction->{sources};
    my @positions = @{ $instruction->{tied}[$n] };
    my @resident  = grep { $self->{register}{ $sources->[$_]{id} } } @positions;
    my $dying     = first { !$self->is_live($sources->[$_]) } @resident;
    if (defined $dying) {
        $self->vacate($sources->[$dying]);
        return $operands->[$dying];
    }
    my $position = $resident[0] // $positions[0];
    my $register = $self->find_register($instruction->{results}[$n], $busy);
    my $source   = $sources->[$position];
    my $taken    = !$self->{register}{ $source->{id} } && $operands->[$position] !~ /[([]/;
    $self->emit($self->{block}->move_text($register, $operands->[$position])) if $taken;
    $self->copy($source, $register)                                           if !$taken;
    return $operands->[$position] = $register;
}

sub place {
    my ($self, $instruction) = @_;
    my @results  = @{ $instruction->{results} };
    my @operands = $self->fetch_sources($instruction, \my %busy);
    my @dead     = uniq grep { ref && !$self->is_live($_) } @{ $instruction->{sources} };
    my @registers;
    for my $n (grep { $instruction->{tied}[$_] } 0 .. $#results) {
        $registers[$n] = $self->tie_result($instruction, $n, \@operands, \%busy);
        $busy{ $registers[$n] } = 1;
    }
    if (!$instruction->{early}) {
        for my $value (grep { $self->{register}{ $_->{id} } } @dead) {
            delete $busy{ $self->{register}{ $value->{id} } };
            $self->vacate($value);
        }
    }
    for my $n (grep { !$instruction->{tied}[$_] } 0 .. $#results) {
        $registers[$n] = $self->find_register($results[$n], \%busy);
        $busy{ $registers[$n] } = 1;
    }
    $self->emit($instruction->{render}->(\@registers, \@operands));
    $self->release($_) for @dead;
    $self->assign($results[$_], $registers[$_])
        for grep { $self->is_live($results[$_]) } 0 .. $#results;
    return;
}

# No register survives a call, so what is needed after it goes to the frame.
sub place_call {
    my ($self, $instruction) = @_;
    my ($sources, $results, $registers) = @{$instruction}{qw(sources results registers)};
    my @held = map { $self->{holder}{$_} } sort keys %{ $self->{holder} };
    shift @{ $self->{uses}{ $_->{id} } } for @{$sources};
    $self->back_up($_) for grep { $self->is_live($_) } @held;
    $self->deliver(map { [$sources->[$_], $registers->[$_]] } 0 .. $#{$sources});
    $self->emit($instruction->{call});
    @{$self}{qw(register holder)} = ({}, {});
    $self->release($_) for grep { !$self->is_live($_) } uniq @{$sources};
    $self->assign($results->[$_], $registers->[$_])
        for grep { $self->is_live($results->[$_]) } 0 .. $#{$results};
    return;
}

# Moves the outputs to their registers, without overwriting one that has yet to move.
sub deliver {
    my ($self, @outputs) = @_;
    my @pending = grep { ($self->{register}{ $_->[0]{id} } // q{}) ne $_->[1] } @outputs;
    my %settled = map  { $_->[1] => 1 } @outputs;
    while (@pending) {
        my %is_source = map { ($self->{register}{ $_->[0]{id} } // q{}) => 1 } @pending;
        my $next      = first { !$is_source{ $_->[1] } } @pending;
        if ($next) {
            $self->copy(@{$next});
            @pending = grep { $_ != $next } @pending;
            next;
        }

        # The rest form cycles: step aside into a spare register, or into the frame.
        my $value = $self->{holder}{ $pending[0][1] };
        my $spare = first { !$settled{$_} && !$is_source{$_} && !$self->{reserved}{$_} }
            $self->{block}->registers($value->{class});
        $spare ? $self->assign($value, $self->copy($value, $spare)) : $self->evict($value);
    }
    return;
}

1;
