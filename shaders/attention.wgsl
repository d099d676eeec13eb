// What the two attention kernels share. Both keep a running softmax (Milakov and Gimelshein, 2018).
// The cache here holds key-value heads from FIRST_HEAD, by head and then slot.

#if WIDE_PIECES
alias Piece = vec4f;
const PIECE_SIZE = 4u;
#else
alias Piece = vec2f;
const PIECE_SIZE = 2u;
#end

#if HALF_CACHE
#if WIDE_PIECES
alias Cached = vec2u;
fn widen(piece: Cached) -> Piece { return vec4f(unpack2x16float(piece.x), unpack2x16float(piece.y)); }
#else
alias Cached = u32;
fn widen(piece: Cached) -> Piece { return unpack2x16float(piece); }
#end
#else
alias Cached = Piece;
fn widen(piece: Cached) -> Piece { return piece; }
#end

const LOWEST = -1e30;

@group(0) @binding(0) var<storage> queries: array<Piece>;
@group(0) @binding(1) var<storage> keys: array<Cached>;
@group(0) @binding(2) var<storage> values: array<Cached>;
@group(0) @binding(3) var<storage, read_write> output: array<Piece>;

// Each takes a query head, counted from the first that reads this cache.
fn query_start(token: u32, head: u32) -> u32 {
  return token * (QUERY_COLUMNS / PIECE_SIZE) + (FIRST_HEAD * GROUP + head) * PIECES;
}
fn cache_start(slot: u32, head: u32) -> u32 { return (head / GROUP * SLOTS + slot) * PIECES; }
