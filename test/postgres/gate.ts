/** Stops one sidecar's transactions just before they commit, with all their locks, as a slow disk would. */
import pg from "pg";
import { expect, onTestFinished } from "vitest";

/** A beat passes, so that the gate stops the write that a test means. */
const TRIGGER = `
  create function public.gate() returns trigger language plpgsql set lock_timeout = 0 as $$
  begin
    if not coalesce((select bool_and(result ? 'letters') from jsonb_array_elements(new.last_results) result), false) then
      perform pg_advisory_xact_lock_shared(1, hashtext(new.sidecar));
    end if;
    return null;
  end $$;
  create constraint trigger gate after update on sideflow.channels deferrable initially deferred
    for each row execute function public.gate()`;

/** The gate's locks are the only ones with a key in two parts. */
const AT_GATE = "select from pg_locks where not granted and objsubid = 2 and objid = hashtext($1)::oid";
const WAITING_ELSEWHERE = `select from pg_locks join pg_stat_activity using (pid)
  where not granted and objsubid is distinct from 2 and datname = current_database()`;

async function connect(url) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

export async function openGate(url) {
  const client = await connect(url);
  await client.query(TRIGGER);
  const until = (test) => expect.poll(test, { interval: 2 }).toBe(true);

  return {
    /** Resolves once the transaction of `write` is at the gate, to a function that lets it through. */
    async stop({ peers, store }, write) {
      const keeper = await connect(url);
      await keeper.query("begin");
      await keeper.query("select pg_advisory_xact_lock(1, hashtext($1))", [peers.id]);
      const outcome = Promise.allSettled([write(store)]);
      await until(async () => (await client.query(AT_GATE, [peers.id])).rowCount > 0);
      return async () => {
        await keeper.query("rollback");
        return (await outcome)[0];
      };
    },
    /** Resolves once `work` has ended, or is waiting for another transaction. */
    async untilEndedOrWaiting(work) {
      let hasEnded = false;
      void Promise.allSettled([work]).then(() => {
        hasEnded = true;
      });
      // An operation that is being put off waits too, for a millisecond.
      let looks = 0;
      await until(async () => {
        looks = (await client.query(WAITING_ELSEWHERE)).rowCount > 0 ? looks + 1 : 0;
        return hasEnded || looks === 3;
      });
    },
  };
}
