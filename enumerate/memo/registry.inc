// One line for each strategy, in the order that users see. Each names a function in a file of this folder.
PEGS_MEMO(no_memo)
PEGS_MEMO(std_memo)
PEGS_MEMO(hash_memo)
PEGS_MEMO(zeroed_bitfield_memo)
PEGS_MEMO(lazy_bitfield_memo)
PEGS_MEMO(huge_bitfield_memo)
PEGS_MEMO(ranked_bitfield_memo)
PEGS_MEMO(cache_memo)
