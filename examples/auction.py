"""A sealed-bid auction at the second price. The seller learns only the winner and that price."""

import time
from typing import Any

import numpy as np

import tutti

BIDS = [7_250_000, 9_100_000, 8_875_001, 3_000_000, 8_875_000, 4_200_000]


def auction(*bids: Any) -> tuple[Any, Any]:
    """Of equal bids, the earlier wins."""
    winner: Any = np.uint8(0)
    price: Any = np.uint32(0)
    best = bids[0]
    for bidder, bid in enumerate(bids[1:], 1):
        leads = bid > best
        winner = np.where(leads, np.uint8(bidder), winner)
        price = np.where(leads, best, np.maximum(price, bid))
        best = np.where(leads, bid, best)
    return winner, price


program = tutti.compile(auction, tuple(np.zeros((1, 1), np.uint32) for _ in BIDS), exact=True)
seller = tutti.Client(program.description())
server, key = tutti.Server(seller.make_keys()), seller.make_public_key()
sealed = [key.encrypt(bid, argument=bidder) for bidder, bid in enumerate(BIDS)]

began = time.perf_counter()
result = server.run(program, *sealed)
seconds = time.perf_counter() - began
(winner,), (price,) = seller.decrypt(result)
print(f"bidder {winner} wins, and pays {price}; {seconds:.2f} s")
