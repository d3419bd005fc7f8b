#!/usr/bin/perl
# Follow every card of each record named, by docs/shuffle.md alone. Dies at the first wrong one.
use strict;
use warnings;
use Digest::SHA qw(sha256 sha256_hex);
use JSON::PP qw(decode_json);

my @LIGHT = qw(red yellow green blue);
my @DARK  = qw(pink teal orange purple);
my %DECKS = (
    normal => [\@LIGHT, [1, 0], [2, 1 .. 9, qw(skip reverse draw2)], [4, qw(wild wild-draw4)]],
    no_mercy => [
        \@LIGHT,
        [2, 0 .. 9, qw(draw4 skip-everyone)],
        [3, qw(draw2 skip reverse discard-all)],
        [4, qw(wild-draw6 wild-draw10)],
        [8, qw(wild-reverse-draw4 wild-color-roulette)],
    ],
    flip => [\@LIGHT, [2, 1 .. 9, qw(draw1 skip reverse flip)], [4, qw(wild wild-draw2)]],
    dark => [\@DARK, [2, 1 .. 9, qw(draw5 skip-everyone reverse flip)], [4, qw(wild wild-draw-color)]],
);

my ($seed, $shuffles, $number, $direction, @hands, @out, @pile, @discards, @aside);

sub deck {
    my ($colours, @groups) = @{ $DECKS{ $_[0] } };
    my @cards;
    for my $group (@groups) {
        my ($copies, @symbols) = @$group;
        for my $symbol (@symbols) {
            push @cards, ($_) x $copies for $symbol =~ /^wild/ ? $symbol : map {"$_-$symbol"} @$colours;
        }
    }
    return @cards;
}

sub shuffled {
    my @keys = map { sha256($seed . pack "NN", $shuffles, $_) } 0 .. $#_;
    $shuffles++;
    return @_[ sort { $keys[$a] cmp $keys[$b] } 0 .. $#_ ];
}

sub take { return map { pop @pile } 1 .. $_[0] }

sub same {
    my ($theirs, @ours) = @_;
    die "Event $number has @$theirs, not @ours\n" if "@$theirs" ne "@ours";
    return @ours;
}

sub deal {
    my ($mode, $dealt) = @_;
    @pile = shuffled(deck($mode));
    if ($mode eq "flip") {
        my @backs = shuffled(deck("dark"));
        $pile[$_] .= "/$backs[$_]" for 0 .. $#pile;
    }
    @hands = map { [same($_, take(7))] } @{ $dealt->{hands} };
    my @turned_up;
    push @turned_up, take(1) until $pile[-1] =~ m{^[a-z]+-\d(/|$)};
    @discards = same([$dealt->{starter}], take(1));
    @pile = shuffled(@pile, @turned_up) if @turned_up;
    same($dealt->{draw_pile}, @pile);
}

sub follow {
    my ($event) = @_;
    my ($kind, $seat, $cards) = @$event{qw(event seat cards)};
    my $hand = defined $seat ? $hands[$seat] : undef;
    if ($kind eq "Drew") {
        push @$hand, same($cards, take(scalar @$cards));
    } elsif ($kind eq "Played") {
        push @discards, same([$event->{card}], splice @$hand, $event->{slot}, 1);
    } elsif ($kind eq "Shed") {
        my ($colour) = split /-/, $discards[-1];
        splice @discards, -1, 0, same($cards, grep {/^$colour-/} @$hand);
        @$hand = grep { !/^$colour-/ } @$hand;
    } elsif ($kind eq "Reshuffled") {
        unshift @pile, same($cards, shuffled(splice(@discards, 0, -1), splice @aside));
    } elsif ($kind eq "Left") {
        unshift @pile, same($cards, shuffled(splice @$hand));
        $out[$seat] = 1;
    } elsif ($kind eq "KnockedOut") {
        push @aside, splice @$hand;
        $out[$seat] = 1;
    } elsif ($kind eq "Flipped") {
        s{(.+)/(.+)}{$2/$1} for @pile, @discards, @aside;
        for my $held (@hands) { s{(.+)/(.+)}{$2/$1} for @$held }
        @pile     = reverse @pile;
        @discards = reverse @discards;
    } elsif ($kind eq "Swapped") {
        @hands[$seat, $event->{target}] = @hands[$event->{target}, $seat];
    } elsif ($kind eq "Reversed") {
        $direction = -$direction;
    } elsif ($kind eq "Rotated") {
        my @in = grep { !$out[$_] } 0 .. $#hands;
        @hands[ map { $in[($_ + $direction) % @in] } 0 .. $#in ] = @hands[@in];
    }
}

for my $file (@ARGV) {
    open my $opened, "<", $file or die "$file: $!\n";
    my $record = decode_json(do { local $/; <$opened> });
    my ($dealt, @events) = @{ $record->{events} };
    ($seed, $shuffles, $number, $direction) = (pack("H*", $record->{seed}), 0, 1, 1);
    @out = @aside = ();
    die "The seed does not fit the seal\n" if sha256_hex($seed) ne $record->{seal};
    deal($record->{mode}, $dealt);
    for my $event (@events) {
        $number = $event->{number};
        follow($event);
    }
    print "ok\n";
}
