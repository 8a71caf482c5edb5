# Replicas of an application, each with Sideflow beside it, on one PostgreSQL. docs/postgres.md explains it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  replicas: 3
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels:
      app: orders
  template:
    metadata:
      labels:
        app: orders
    spec:
      # Otherwise a service called sideflow would add SIDEFLOW_* variables.
      enableServiceLinks: false
      # The application's own stop, and then the sidecar's shutdownGrace.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        # Both containers join this group, and the socket gets it from its volume.
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      initContainers:
        - name: sideflow
          image: sideflow:0.1.0
          # This makes it a native sidecar: it starts before the application, and stops after it.
          restartPolicy: Always
          args: [serve]
          env:
            - name: SIDEFLOW_STORE
              valueFrom:
                secretKeyRef: { name: orders-postgres, key: url }
            - { name: SIDEFLOW_KEY_FILE, value: /etc/sideflow/key }
            - { name: SIDEFLOW_TOKENS_FILE, value: /etc/sideflow/tokens.yaml }
            - { name: SIDEFLOW_GRPC, value: "unix:/run/sideflow/grpc.sock" }
            - { name: SIDEFLOW_SOCKET_ACCESS, value: group }
            # The kubelet probes the pod's address, so this port is beyond loopback and needs the tokens.
            - { name: SIDEFLOW_HTTP, value: "0.0.0.0:7411" }
            - { name: SIDEFLOW_TOKEN_FILE, value: /etc/sideflow/operator-token }
          ports:
            - { name: sideflow-http, containerPort: 7411 }
          startupProbe:
            httpGet: { path: /readyz, port: 7411 }
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: { path: /readyz, port: 7411 }
            periodSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: 7411 }
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext:
            runAsUser: 1000
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: socket, mountPath: /run/sideflow }
            - { name: secrets, mountPath: /etc/sideflow, readOnly: true }
      containers:
        - name: app
          image: your-application:1
          env:
            - { name: SIDEFLOW_GRPC, value: "unix:/run/sideflow/grpc.sock" }
            - name: SIDEFLOW_TOKEN
              valueFrom:
                secretKeyRef: { name: orders-app, key: token }
          securityContext:
            runAsUser: 1001
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: socket, mountPath: /run/sideflow }
      volumes:
        - name: socket
          emptyDir: {}
        - name: secrets
          secret:
            secretName: orders-sideflow
            # 0440
            defaultMode: 288
