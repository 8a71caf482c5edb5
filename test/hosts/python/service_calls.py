"""The Python scenario host's calls to the sidecar's services. ../README.md lists them."""

from datetime import timedelta
from pathlib import Path

from google.protobuf.timestamp_pb2 import Timestamp
from printing import say

from sideflow.sdk import Client, NotPaidError, read_key_file
from sideflow.v1 import books_pb2, payout_pb2, run_pb2, signing_pb2, workflow_pb2
from sideflow.v1.chain_pb2 import Amount
from sideflow.v1.clock_pb2 import AdvanceClockRequest
from sideflow.v1.common_pb2 import RESULT_STATUS_COMPLETED, NodeResult
from sideflow.v1.host_pb2 import Witness
from sideflow.v1.payment_pb2 import SendPaymentRequest
from sideflow.v1.recovery_pb2 import MigrateWorkflowRequest
from sideflow.v1.schedule_pb2 import AddScheduleRequest

TREASURY = "account://treasury"
LABELS = {"team": "support"}


async def cosign(client: Client, keys: Path, run_id: str) -> None:
    key = read_key_file(keys / "offline.skey")
    for body in (await client.signing.ListWaitingBodies(signing_pb2.ListWaitingBodiesRequest(run_id=run_id))).bodies:
        signature = key.sign(bytes.fromhex(body.transaction_hash))
        assert isinstance(signature, bytes)
        witness = Witness(public_key=key.public_key, signature=signature)
        added = await client.signing.AddWitness(signing_pb2.AddWitnessRequest(run_id=run_id, witness=witness))
        say("witnessed", added.transaction_hash, added.key_hash)


async def call_services(client: Client, to: str, run_id: str) -> None:
    def item(item_id: str, lovelace: int) -> payout_pb2.PayoutItem:
        return payout_pb2.PayoutItem(id=item_id, address=to, amounts=[Amount(unit="lovelace", quantity=lovelace)])

    await pay(client, item("refund", 2_000_000))
    await pay(client, item("too-much", 10**15))
    labelled = run_pb2.CountRunsRequest(filter=run_pb2.ListRunsRequest(labels=LABELS))
    say("labelled", (await client.runs.CountRuns(labelled)).count)
    await pay_out(client, item("wage", 3_000_000))
    await read_books(client)
    await migrate_and_approve(client, run_id)
    await client.schedules.AddSchedule(AddScheduleRequest(name="yearly", workflow="review", cron="@yearly", zone="UTC"))
    await client.clock.AdvanceClock(AdvanceClockRequest(duration=timedelta(days=366)))


async def pay(client: Client, item: payout_pb2.PayoutItem) -> None:
    try:
        payment = await client.pay(SendPaymentRequest(from_ref=TREASURY, item=item, labels=LABELS))
        say("paid", payment.receipt.transaction_hash)
    except NotPaidError as error:
        say("unpaid", error.payment.error_code)


async def pay_out(client: Client, item: payout_pb2.PayoutItem) -> None:
    draft = payout_pb2.DraftPayoutRequest(key="wages", name="Wages", from_ref=TREASURY)
    payout_id = (await client.payouts.DraftPayout(draft)).payout.id
    await client.payouts.AddPayoutItems(payout_pb2.AddPayoutItemsRequest(payout_id=payout_id, items=[item]))
    sealed = (await client.payouts.SealPayout(payout_pb2.SealPayoutRequest(payout_id=payout_id))).payout
    await client.payouts.ExecutePayout(payout_pb2.ExecutePayoutRequest(payout_id=payout_id, digest=sealed.digest))
    run = (await client.runs.AwaitRun(run_pb2.AwaitRunRequest(run_id=payout_id))).run
    say("payout", run.name, run.payout.counts.paid)


async def read_books(client: Client) -> None:
    say("balance", (await client.books.GetBalance(books_pb2.GetBalanceRequest(ref=TREASURY))).held.lovelace)
    async for batch in client.books.StreamStatement(books_pb2.StreamStatementRequest(ref=TREASURY, since=Timestamp())):
        for movement in batch.movements:
            if movement.item_id:
                say("movement", movement.item_id, movement.amount.lovelace, movement.fee_lovelace)
    for found in (await client.books.FindPayments(books_pb2.FindPaymentsRequest(text="refund"))).payments:
        say("found", found.transaction_hash)


async def migrate_and_approve(client: Client, run_id: str) -> None:
    await client.recovery.MigrateWorkflow(MigrateWorkflowRequest(run_id=run_id, name="review"))
    yes = NodeResult(status=RESULT_STATUS_COMPLETED, output_json='{"approved": true}')
    answer = workflow_pb2.CompleteNodeRequest(run_id=run_id, node_id="approve", result=yes, actor="ada")
    await client.workflows.CompleteNode(answer)
    for task in (await client.workflows.ListTasks(workflow_pb2.ListTasksRequest(run_id=run_id))).tasks:
        say("missing", task.approvals.missing)
