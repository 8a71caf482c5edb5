"""A host made of nothing but generated code. Usage: bare_host.py ADDRESS"""

import json
import sys
from queue import SimpleQueue

import grpc

from sideflow.v1.common_pb2 import RESULT_STATUS_COMPLETED, NodeResult
from sideflow.v1.host_pb2 import Answer, AttachRequest, Executed, Hello
from sideflow.v1.host_pb2_grpc import HostServiceStub

requests: SimpleQueue[AttachRequest] = SimpleQueue()
requests.put(AttachRequest(hello=Hello(name="bare", action_types=["greet"])))

with grpc.insecure_channel(sys.argv[1]) as channel:
    for response in HostServiceStub(channel).Attach(iter(requests.get, None)):
        if response.host_id:
            print("attached", response.host_id, flush=True)
        for callback in response.callbacks:
            output = {"greeting": f"Hello, {json.loads(callback.execute.inputs_json)['name']}"}
            result = NodeResult(status=RESULT_STATUS_COMPLETED, output_json=json.dumps(output))
            requests.put(AttachRequest(answers=[Answer(callback_id=callback.id, executed=Executed(result=result))]))
