/** "sideflow" in ASCII. */
const KEY = "x'73696465666c6f77'::bigint";

/**
 * A PL/pgSQL block that takes the lock of every write, until the transaction ends. No timeout of PostgreSQL's covers a
 * holder that is frozen or cut off halfway through a request or a reply, so those who wait end its session.
 */
export const TAKE_WRITE_LOCK = `
  declare
    usual_timeout text := current_setting('lock_timeout');
  begin
    if pg_try_advisory_xact_lock(${KEY}) then return; end if;
    perform set_config('lock_timeout', '1s', true);
    loop
      begin
        perform pg_advisory_xact_lock(${KEY});
        exit;
      exception when lock_not_available then
        perform pg_stat_clear_snapshot();
        perform pg_terminate_backend(pid) from pg_locks join pg_stat_activity using (pid)
          where locktype = 'advisory' and granted and database = datid and datname = current_database()
            and (classid::bigint << 32 | objid::bigint) = ${KEY} and usename = current_user
            and wait_event_type = 'Client' and state_change < clock_timestamp() - interval '5s';
      end;
    end loop;
    perform set_config('lock_timeout', usual_timeout, true);
  end`;
