"""The numbers that were fitted on held-out text. tests/benchmarks/fit.py fits them again."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class EditCosts:
    """The cost of each kind of slip, in nats."""

    wrong_letter: float = 7.0
    wrong_neighbour: float = 5.5
    wrong_alike: float = 4.0
    wrong_vowel: float = 2.6
    extra_letter: float = 6.0
    extra_vowel: float = 4.2
    extra_double: float = 2.8
    missing_letter: float = 3.4
    missing_vowel: float = 2.2
    missing_silent: float = 2.8
    missing_double: float = 1.6
    swap: float = 3.2
    first_letter: float = 1.5
    learned_share: float = 0.5  # of the costs that a model brings, against these


@dataclass(frozen=True)
class Proofreading:
    """How far proofreading trusts its evidence, and what each kind of error costs, in nats.

    Some were set on real errors, as docs/benchmarks.md says. The others are estimates.
    """

    context_weight: float = 0.9  # of the n-grams
    rarity_trust: float = 0.2  # they know less of rare words, and so think too little of them

    # For a right word in place of another, the error model's cost is weighted and these are added.
    edit_weight: float = 0.55
    wrong_word_cost: float = 5.7
    short_word_cost: float = 0.5  # for each letter under five
    extra_letter_cost: float = 1.2
    non_word_edit_weight: float = 1.1
    same_sound_bonus: float = 0.5
    # These take the error model's place.
    confusable_cost: float = 1.5
    missing_mark_cost: float = -0.5  # an accent or an apostrophe
    wrong_mark_cost: float = 3
    missing_ending_cost: float = 4.8
    wrong_ending_cost: float = 8
    run_together_cost: float = 2
    new_compound_cost: float = 2.5  # more, if neither is a function word
    joined_word_cost: float = 4  # where the two make a right word
    split_cost: float = 4.2
    doubled_cost: float = 3.2

    capital_cost: float = 2
    name_cost: float = 2  # for any change to a word with a capital of its own
    # Of meaning a word that the model lacks, or knows as wrong.
    known_misspelling_cost: float = 6
    new_word_cost: float = 7
    new_word_letter_cost: float = 1
    new_name_cost: float = 2
    new_name_letter_cost: float = 1.2
    opening_name_cost: float = 2.5
    well_formed_cost: float = 14
    other_form_weight: float = 1.5  # times the language's caution
    compound_slip_cost: float = 2
    # For a careful writer, or a language with many forms of each word, an unlisted one is marked
    # only above these odds.
    careful_below: float = -1
    unlisted_odds: float = -1

    # The odds of an error go with the writer's rate of non-words to one of these powers, above
    # the usual rate and below it. A new writer counts as having written so many words at that rate.
    boldness: float = 0.7
    shyness: float = 1.5
    least_boldness: float = -3
    least_boldness_for_confusables: float = -1.5
    usual_rate: float = 0.02
    prior_words: float = 50
    # A word that the text has n times is (1 + n / (prior * rate)) ** power times as likely: as the
    # meant one, and as the written one, which a weak speller repeats too.
    own_words_prior: float = 3000
    own_word_power: float = 0.5
    repeat_power: float = 0.2
    term_power: float = 1.5  # of n, for a word that the model lacks


@dataclass(frozen=True)
class SecondOpinion:
    """Which doubts the network is asked about, and how its answer counts. Limits are log-odds."""

    ask_above: float = -4.5
    ask_below: float = 5
    close_within: float = 4  # of the best option
    sure_above: float = 2  # another word of the sentence is shown to it as mended
    weight: float = 0.7  # of its log-probabilities
    ngram_discount: float = 0.3  # the part of their evidence that it stands in for


@dataclass(frozen=True)
class SlipShares:
    """How the slips of a hand divide into kinds."""

    neighbour: float = 0.45  # a key beside the meant one, in its place
    extra: float = 0.15  # the same, as well as the meant one
    doubled: float = 0.1
    dropped: float = 0.2
    swapped: float = 0.1


@dataclass(frozen=True)
class MixtureWeight:
    """A formula for the weight of a mixture component, where the model weighs 1."""

    base: float
    count_power: float  # of how often the context was seen
    backoff_power: float  # of the weight that the model leaves to single words
    if_longer: float  # a factor, where a longer context was seen too

    def weight(self, count: float, backoff_mass: float, has_longer: bool) -> float:
        weight: float = self.base * count**self.count_power * backoff_mass**self.backoff_power
        return weight * self.if_longer if has_longer else weight


@dataclass(frozen=True)
class Overlays:
    """How a model of the user's texts counts against its base, and when it is a text's topic."""

    # Shares of its fitted weight, for contexts of one to four tokens. Short ones also come up when
    # the writer is on another subject.
    trust: tuple[float, ...] = (0.15, 0.6, 1.5, 1.5)
    backoff_power: float = 0.5  # of the weight that the base leaves to single words
    # For unigram rescaling, a use counts so much, and all of them as at most so many words.
    word_weight: float = 0.5
    most_words: float = 3500

    # A word votes by how much commoner it would be if so much of the text were on the topic.
    topic_share: float = 0.3
    loudest_vote: float = 3.5
    # With so much evidence, in nats, a topic is used, and a model's own overlay is stronger.
    evident_above: float = 6
    alike_above: float = 1
    on_topic_strength: float = 2


@dataclass(frozen=True)
class Tuning:
    """Every fitted number of the predictor."""

    # A word that the writer used n times is (1 + n / (prior * frequency)) ** power times as likely.
    own_words_prior: float = 5000
    own_words_power: float = 0.68
    profile_word_weight: float = 0.5
    new_word_share: float = 3e-5  # of the unknown token's probability
    recent_words: MixtureWeight = MixtureWeight(0.0052, 0.6, 0.25, 1)
    # For contexts of one to four tokens.
    document: tuple[MixtureWeight, ...] = (
        MixtureWeight(0.13, 0.5, 0.44, 1),
        MixtureWeight(0.36, 0.5, 0.42, 0.4),
        MixtureWeight(0.4, 0, 0.3, 1.3),
        MixtureWeight(2.3, 0.1, 0.6, 1),
    )
    profile: tuple[MixtureWeight, ...] = (
        MixtureWeight(0.037, 0.33, 0.55, 1),
        MixtureWeight(0.034, 0.55, 0.38, 1),
        MixtureWeight(0.17, 0.3, 0.4, 1),
        MixtureWeight(0.25, 0.7, 0.3, 1),
    )

    overlays: Overlays = Overlays()

    style_share: float = 0.4
    style_evidence: float = 0.5  # tempers the words' votes for a style, which are not independent

    greeting_share: float = 0.02
    letter_share: float = 0.5  # of a greeting or sign-off at its place, in what is surely a letter

    phrase_least_probability: float = 0.14
    phrase_least_lead: float = 5  # of its first word over the word that it would displace
    # A new writer counts as having typed so many letters at this rate of slips,
    prior_letters: float = 100
    prior_slip_rate: float = 0.02
    # and as having overlooked the wanted word so often.
    prior_glances: float = 1
    withholds: bool = True
    slip_shares: SlipShares = SlipShares()
    slip_weight: float = 1.0
    # A hand that slips less than this is spared the decoder, and its rare words are believed:
    steady_below: float = 0.004
    steady_trust: float = 0.05  # a factor for `correct_below`

    deep_share: float = 0.95  # the network's, of the mix
    # For phrases, as above.
    deep_phrase_lead: float = 6
    deep_phrase_least: float = 0.2
    deep_write_on_above: float = 0.3  # after a word of a phrase, it tries for one more
    deep_longer_phrase_least: float = 0.5
    # So many leading words are looked at, and so many more tokens read at a word and at a letter.
    deep_leaders: int = 6
    deep_tokens_a_word: int = 3
    deep_tokens_a_letter: int = 5
    deep_fit_power: float = 0.7  # of how well the text after the caret follows a word
    # The network finishes so many letters if no listed word is this likely, and it is this sure.
    deep_finish_from: int = 3
    deep_finish_below: float = 1e-5
    deep_finish_least: float = 0.3

    compounds: bool = True
    endings: bool = True

    # Corrections are looked for once the best completion is less likely than this.
    correct_below: float = 2e-5
    slip_lead: float = 30  # how much likelier than that a word must be that needs a slip
    searched_slip_share: float = 0.3
    correction_odds: float = 0.25
    slips: EditCosts = field(default_factory=EditCosts)
    # A word is reached by its letters or by its sound; the dearer way still counts a little.
    by_sound_cost: float = 1.2
    dearer_way_share: float = 0.2
    # Rare words are misspelt more often, so a word's probability counts only to this power.
    prior_power: float = 0.65
    single_slip_bonus: float = 2.5  # most misspellings are one edit from their word
    unfinished_cost: float = 2.5
    run_together_cost: float = 4.0
    highest_cost: float = 22.0

    proofreading: Proofreading = Proofreading()
    second_opinion: SecondOpinion = SecondOpinion()


# For each part, the settings that take it out: for measuring what it adds.
WITHOUT: dict[str, dict[str, Any]] = {
    "own words": {"own_words_power": 0},
    "recent words": {"recent_words": MixtureWeight(0, 0, 0, 1)},
    "document n-grams": {"document": ()},
    "profile": {"profile": (), "profile_word_weight": 0},
    "styles": {"style_share": 0},
    "greetings and sign-offs": {"greeting_share": 0, "letter_share": 0},
    "phrases": {"phrase_least_probability": 1},
    "passed-over words": {"withholds": False},
    "compounds": {"compounds": False},
    "endings": {"endings": False},
    "slips": {"slip_weight": 0},
    "corrections": {"correct_below": 0},
}
MODEL_ALONE = Tuning(**{name: value for part in WITHOUT.values() for name, value in part.items()})
