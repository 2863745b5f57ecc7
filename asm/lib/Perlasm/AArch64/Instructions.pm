package Perlasm::AArch64::Instructions;

# The NEON instructions that blocks may use: their operands, and their cost on Cortex-A55.
use strict;
use warnings;
use Exporter qw(import);

our @EXPORT_OK = qw(form_of);

my %FORMS;

# latency      cycles until the result can be used
# accumulates  the result's register is also the first source
# sources      the sources' arrangement, by the result's, where the two differ
sub define {
    my ($mnemonics, $latency, @fields) = @_;
    $FORMS{$_} = { latency => $latency, @fields } for split q{ }, $mnemonics;
    return;
}

my @ACCUMULATES = (accumulates => 1);
my @FROM_LOW    = (sources     => { '1q' => '1d', '2d' => '2s' });
my @FROM_HIGH   = (sources     => { '1q' => '2d', '2d' => '4s' });
my @NARROWS     = (sources     => { '2s' => '2d', '4s' => '2d' });

define('and bic orr orn eor mvn mov',                       1);
define('add sub neg cmeq cmgt cmlt shl sshr ushr ushl dup', 2);
define('xtn shrn',                                    2, @NARROWS);
define('xtn2 shrn2',                                  2, @NARROWS, @ACCUMULATES);
define('ssra usra',                                   3, @ACCUMULATES);
define('cmtst addp ldr',                              3);
define('zip1 zip2 uzp1 uzp2 trn1 trn2 ext rev64 tbl', 4);
define('mul sqdmulh movi',                            4);
define('mla mls bsl bit bif sli sri tbx',             4, @ACCUMULATES);
define('pmull smull sqdmull',                         4, @FROM_LOW);
define('pmull2 smull2 sqdmull2',                      4, @FROM_HIGH);
define('smlal smlsl sqdmlal sqdmlsl',                 4, @FROM_LOW,  @ACCUMULATES);
define('smlal2 smlsl2 sqdmlal2 sqdmlsl2',             4, @FROM_HIGH, @ACCUMULATES);
define('ld1r',                                        4);
define('str',                                         1);

sub form_of {
    my ($mnemonic) = @_;
    return $FORMS{$mnemonic} // die "$mnemonic is not in the table\n";
}

1;
