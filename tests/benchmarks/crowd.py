"""Many clients at once, each sending its next request as soon as it has its reply."""

import asyncio
import random
import time

from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, ms, percentile
from tests.benchmarks.wire import END_OF_HEAD, LENGTH, Request, succeeded
from tests.benchmarks.workload import OpenBuilder, examples, some_updates
from tests.support.visitors import Visitor

CLIENTS = 100
MEGABYTE = 1_000_000
FLAT = 1.05


def crowd(server, size):
    builders = [OpenBuilder(Visitor(server), each) for system in SYSTEMS.values() for each in examples(system)]
    sheets = [Request(f"/d/{builder.tab.save()}/") for builder in builders]
    updates = [(update, update.encoded()) for update in some_updates(builders, 5000)]
    chance = random.Random(0)

    def next_request():
        if (draw := chance.random()) < 0.9:
            return chance.choice(updates)
        request = chance.choice(sheets) if draw < 0.98 else chance.choice(builders).save()
        return request, request.encoded()

    waits, errors, memory = asyncio.run(_run(server, size.seconds, next_request))
    measured = f"{errors} errors; {len(waits) / size.seconds:,.0f} requests a second; p99 {ms(percentile(waits, 0.99))}"
    work = f"{CLIENTS} clients for {size.seconds} s on two workers: 90% updates, 8% sheets, 2% saves"
    yield Row(work, "no error", measured, not errors)

    early, last, most = memory[len(memory) // 4], memory[-1], max(memory)
    measured = f"{early / MEGABYTE:.0f} MB a quarter of the way through; {last / MEGABYTE:.0f} MB at the end"
    met = most < 120 * MEGABYTE and last <= early * FLAT
    yield Row("Memory of the larger worker in that run", "under 120 MB, and flat", measured, met)


async def _run(server, seconds, next_request):
    end, waits, memory, workers = time.monotonic() + seconds, [], [], server.workers()

    async def client():
        errors = 0
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        try:
            while time.monotonic() < end:
                request, encoded = next_request()
                start = time.monotonic()
                async with asyncio.timeout(30):
                    writer.write(encoded)
                    head = await reader.readuntil(END_OF_HEAD)
                    await reader.readexactly(int(LENGTH.search(head)[1]))
                errors += not succeeded(request, head)
                if (now := time.monotonic()) < end:
                    waits.append(now - start)
        except (OSError, EOFError):
            errors += 1
        writer.close()
        return errors

    async def watch_memory():
        while time.monotonic() < end:
            await asyncio.sleep(0.5)
            memory.append(max(worker.memory_info().rss for worker in workers))

    _, *errors = await asyncio.gather(watch_memory(), *(client() for _ in range(CLIENTS)))
    return waits, sum(errors), memory
