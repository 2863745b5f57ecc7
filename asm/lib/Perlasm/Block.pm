package Perlasm::Block;

# Straight-line code over values instead of registers.
#
# A generator names each intermediate result with a Perl variable and chooses every instruction.
# compile() drops those whose results go unused, interleaves the rest (Scheduler.pm) and gives
# each value a register or a place in the frame (Allocator.pm).  Loops, pointers and counters stay
# outside, in ordinary perlasm with named registers.
#
# A subclass for each instruction set supplies op(), which calls instruction(), and:
#   default_class, registers($class), class_of($register), size_of($class), issue_width
#   move_text($to, $from), load_text($to, $address), store_text($address, $from)
use strict;
use warnings;
use Perlasm::Allocator;
use Perlasm::Scheduler qw(schedule free_registers_early);

# frame    has spill_slot($bytes, $index), which returns an address
# reserve  registers that the block must leave alone
# window   how far, in instructions, the scheduler may look ahead; 1 keeps the order as written
# frugal   whether to apply free_registers_early() first
sub new {
    my ($class, %options) = @_;
    return bless {
        reserve => [],
        window  => 1,
        %options,
        instructions => [],
        inputs       => [],
        outputs      => [],
    }, $class;
}

sub new_value {
    my ($self, $class, %fields) = @_;
    return { id => ++$self->{value_count}, class => $class // $self->default_class, %fields };
}

# What a register holds when the block starts.
sub input {
    my ($self, $register) = @_;
    my $value = $self->new_value($self->class_of($register), register => $register);
    push @{ $self->{inputs} }, $value;
    return $value;
}

# Leaves a value in a register when the block ends.
sub output {
    my ($self, $value, $register) = @_;
    push @{ $self->{outputs} }, [$value, $register];
    return;
}

# What memory holds.  It is read when needed, perhaps several times, so a block that also stores
# there must spell the address in the same way.
sub memory {
    my ($self, $address, $class) = @_;
    return $self->{contents}{$address} //= $self->new_value($class, home => $address);
}

sub store {
    my ($self, $value, $address) = @_;
    $self->instruction(
        mnemonic  => 'store',
        sources   => [$value],
        results   => [],
        address   => $address,
        overwrite => $self->{contents}{$address},
        pipes     => ['store'],
        render    => sub { $self->store_text($address, $_[1][0]) },
    );
    $self->{contents}{$address} = $value;
    return;
}

# Adds an instruction, or a group that stays together such as a carry chain, and returns its results.
#   sources  values, and plain strings or numbers, which pass through to render
#   results  the class of each result; by default one, of the first source's class
#   render   given the results' registers and the sources' operands, returns the text
#   fold     positions of the sources of which one may be left in memory
#   tied     for each result, positions of the sources of which one must share its register
#   early    true if a result is written before the last source is read
#   latency, pipes (any one will do), busy (cycles for which it holds the pipe)
#   key      instructions with equal keys and sources are made once
sub instruction {
    my ($self, %fields) = @_;
    my @sources = @{ $fields{sources} };
    die "$fields{mnemonic}: a source is undefined\n" if grep { !defined } @sources;
    my $key =
        defined $fields{key}
        ? join ' ', $fields{key}, map { ref ? "v$_->{id}" : $_ } @sources
        : undef;
    my $made = defined $key ? $self->{made}{$key} : undef;
    if (!$made) {
        my ($first) = grep { ref } @sources;
        my $classes = $fields{results} // [$first && $first->{class}];
        $made = [map { $self->new_value($_) } @{$classes}];
        $self->{made}{$key} = $made if defined $key;
        push @{ $self->{instructions} },
            {
            latency => 1,
            pipes   => [],
            busy    => 1,
            fold    => [],
            tied    => [],
            %fields, results => $made
            };
    }
    return wantarray ? @{$made} : $made->[0];
}

# Runs $write out of line, so that its code stands only once in the function, and returns its
# $count results.  $write takes a block and its inputs, and may use every register.  Sources and
# results are of the default class, and pass in its first registers.
sub call {
    my ($self, $name, $write, $count, @sources) = @_;
    die "a call would overwrite the reserved registers\n" if @{ $self->{reserve} };
    my ($frame, $class) = ($self->{frame}, $self->default_class);
    my @registers = $self->registers($class);
    my $body      = sub {
        my ($block) = @_;
        my @results = $write->($block, map { $block->input($_) } @registers[0 .. $#sources]);
        $block->output($results[$_], $registers[$_]) for 0 .. $count - 1;
    };
    return $self->instruction(
        mnemonic  => 'call',
        sources   => \@sources,
        results   => [($class) x $count],
        call      => $frame->call_text($frame->leaf_routine($name, $body)),
        registers => \@registers,
    );
}

# The instructions that a store or an output depends on, in the order written.
sub instructions {
    my ($self) = @_;
    my %needed = map { $_->[0]{id} => 1 } @{ $self->{outputs} };
    my @kept;
    for my $instruction (reverse @{ $self->{instructions} }) {
        my @results = @{ $instruction->{results} };
        next if @results && !grep { $needed{ $_->{id} } } @results;
        $needed{ $_->{id} } = 1 for grep { ref } @{ $instruction->{sources} };
        unshift @kept, $instruction;
    }
    return @kept;
}

# Returns the block's lines of assembly.
sub compile {
    my ($self) = @_;
    for my $value (grep { defined $_->{home} } map { $_->[0] } @{ $self->{outputs} }) {
        die "an output is read from $value->{home} after a store there\n"
            if $self->{contents}{ $value->{home} } != $value;
    }
    my @written = $self->{frugal} ? free_registers_early($self->instructions) : $self->instructions;
    my @order   = schedule(\@written, $self->{window}, $self->issue_width);
    return Perlasm::Allocator->new($self)->run(@order);
}

1;
