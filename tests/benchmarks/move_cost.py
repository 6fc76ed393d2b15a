"""Server CPU a move, over whole rated cube games in 200 rooms flat out, against the floor."""

from statistics import median

from tests.benchmarks.load.client import connect_all
from tests.benchmarks.load.servers import drive, floor, parlour
from tests.benchmarks.load.tables import CubeTable, play_games, seat

ROOMS = 200
GAMES = 5
RUNS = 5


async def microseconds_a_move(server):
    clients = await connect_all(server.port, [f"player {number}" for number in range(2 * ROOMS)])
    tables = await seat(clients, [CubeTable])
    await play_games(tables, 1)
    cpu, moves = server.cpu_seconds(), sum(table.moves for table in tables)
    await play_games(tables, GAMES)
    return 1e6 * (server.cpu_seconds() - cpu) / (sum(table.moves for table in tables) - moves)


def measure(start):
    with start() as server:
        return drive(microseconds_a_move(server))


def main():
    runs = []
    for _ in range(RUNS):
        runs.append((measure(floor), measure(parlour)))
        print("floor {:.0f} µs, Parlour {:.0f} µs".format(*runs[-1]), flush=True)
    print(f"Median ratio {median(ours / bare for bare, ours in runs):.2f}")


if __name__ == "__main__":
    main()
