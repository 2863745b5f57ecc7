package FourQ::AVX2::Machine;

# One point that a kernel keeps in ymm0 to ymm4, and slots for others in its frame.
# Its steps are calls to private routines; this is the machine of FourQ::Tables.  Clobbers %rax.
use strict;
use warnings;
use FourQ::AVX2::Memory qw(QUAD_BYTES place read_quad write_quad);
use FourQ::AVX2::OnePoint;
use FourQ::Formulas;
use List::Util qw(max);

my $SLOT_POINTER = '%rax';

# The sizes, as FourQ::AVX2::Quad counts them, of a point and of an addend.
use constant { POINT_SIZE => 4, ADDEND_SIZE => 2 };

sub new {
    my ($class, $function, $slots) = @_;
    return bless { function => $function, start => $function->reserve($slots * QUAD_BYTES) },
        $class;
}

sub slot {
    my ($self, $slot) = @_;
    return sub { $self->{function}->address($self->{start} + $slot * QUAD_BYTES + $_[0]) };
}

# Emits one block in line.  $write takes a field emitter, the point and the block, and returns the
# new point.  The old one is at most $size, by default that of any point.
sub step {
    my ($self, $write, $size) = @_;
    $self->{function}->block(
        sub {
            my ($block) = @_;
            my $k       = FourQ::AVX2::OnePoint->new($block);
            my $old     = FourQ::AVX2::Quad->new(
                $block,
                [map { $block->input("%ymm$_") } 0 .. 4],
                $size // POINT_SIZE
            );
            my $new   = $k->gather(@{ $write->($k, [$k->spread($old)], $block) });
            my @limbs = $new->limbs_within(POINT_SIZE);
            $block->output($limbs[$_], "%ymm$_") for 0 .. 4;
            $self->{size} = max $new->sizes;
        }
    );
    return;
}

# The same, as a call to a routine that is emitted once.
sub routine {
    my ($self, $name, $write, $size) = @_;
    die "the point is too large for $name\n" if $self->{size} > ($size // POINT_SIZE);
    $self->{function}->call($name, sub { $self->step($write, $size) });
    $self->{size} = $self->{size_after}{$name} //= $self->{size};
    return;
}

# Points a register at a slot, and returns the slot's place by that register.
sub point_at {
    my ($self, $slot, $register) = @_;
    $self->{function}->emit("\tlea\t" . $self->slot($slot)->(0) . ",$register");
    return place($register);
}

sub apply {
    my ($self, @names) = @_;
    for my $name (@names) {
        $self->routine($name, sub { FourQ::Formulas->can($name)->(@_[0, 1]) });
    }
    return;
}

sub add_extended {
    my ($self, $slot) = @_;
    my $place = $self->point_at($slot, $SLOT_POINTER);
    $self->routine(
        'add_extended',
        sub {
            my ($k, $p, $block) = @_;
            return FourQ::Formulas::add_extended($k, $p,
                [$k->spread(read_quad($block, $place, ADDEND_SIZE))]);
        },
        1
    );
    return;
}

sub to_addend {
    my ($self, $slot) = @_;
    my $place = $self->point_at($slot, $SLOT_POINTER);
    $self->routine(
        'to_addend',
        sub {
            my ($k, $p, $block) = @_;
            write_quad($block, $place, ADDEND_SIZE,
                $k->gather(@{ FourQ::Formulas::to_addend($k, $p) }));
            return $p;
        }
    );
    return;
}

sub save {
    my ($self, $slot) = @_;
    my $size = $self->{saved_size}[$slot] = $self->{size};
    $self->step(
        sub {
            my ($k, $p, $block) = @_;
            write_quad($block, $self->slot($slot), $size, $k->gather(@{$p}));
            return $p;
        },
        $size
    );
    return;
}

sub load {
    my ($self, $slot) = @_;
    $self->step(
        sub { [$_[0]->spread(read_quad($_[2], $self->slot($slot), $self->{saved_size}[$slot]))] });
    return;
}

1;
