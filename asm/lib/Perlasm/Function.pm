package Perlasm::Function;

# The body of one kernel, the layout of its frame, and its private routines.
#
# A subclass for each instruction set adds the entry and the exit, and supplies:
#   BLOCK, VECTOR_BYTES       its class of Perlasm::Block, and the alignment of its frame
#   address($offset)          the operand for a place in the frame
#   enclose($symbol, @body)   the lines of a whole function
#   loop($counter, $write), assign_text($register, $number), call_text($symbol)
use strict;
use warnings;
use List::Util qw(min);

# The options are the defaults of its blocks.
sub new {
    my ($class, $script, $name, %options) = @_;
    return bless {
        script   => $script,
        name     => $name,
        defaults => \%options,
        size     => 0,
        lines    => [],
        routines => [],
    }, $class;
}

sub emit {
    my ($self, @lines) = @_;
    push @{ $self->{lines} }, @lines;
    return;
}

sub label {
    my ($self, $name) = @_;
    return $self->{script}->label($name);
}

# Sets bytes of the frame aside, aligned for vectors.  Returns their offset, for address().
sub reserve {
    my ($self, $bytes) = @_;
    my $offset = $self->{size} + -$self->{size} % min($bytes, $self->VECTOR_BYTES);
    $self->{size} = $offset + $bytes;
    return $offset;
}

sub spill_slot {
    my ($self, $bytes, $index) = @_;
    return $self->address($self->{spill_slots}{$bytes}[$index] //= $self->reserve($bytes));
}

# Calls $write with a new block, and emits what it wrote.
sub block {
    my ($self, $write, %options) = @_;
    my %all   = (%{ $self->{defaults} }, %options, frame => $self, script => $self->{script});
    my $block = $self->BLOCK->new(%all);
    $write->($block);
    $self->emit($block->compile);
    return;
}

# Runs what $write emits that many times, counting down in the register $counter.
sub repeat {
    my ($self, $counter, $times, $write) = @_;
    $self->emit($self->assign_text($counter, $times));
    return $self->loop($counter, $write);
}

# The symbol of a private routine that shares the frame.  $write emits its body, the first time.
sub routine {
    my ($self, $name, $write) = @_;
    my $symbol = "$self->{name}_$name";
    return $symbol if $self->{written}{$name}++;
    local @{$self}{qw(lines in_routine)} = ([], 1);
    $write->();
    push @{ $self->{routines} }, $self->enclose($symbol, @{ $self->{lines} });
    return $symbol;
}

# The same for a routine of one block, which other blocks call.  It leaves their spills alone.
sub leaf_routine {
    my ($self, $name, $write) = @_;
    die "a leaf routine cannot call another\n" if $self->{in_leaf};
    local $self->{in_leaf}     = 1;
    local $self->{spill_slots} = $self->{leaf_spill_slots} //= {};
    return $self->routine($name, sub { $self->block($write) });
}

# Calls a routine between blocks.
sub call {
    my ($self, $name, $write) = @_;
    return $self->emit($self->call_text($self->routine($name, $write)));
}

1;
