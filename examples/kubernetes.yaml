# Precedent on k3s, with its default storage class and Traefik; see docs/deploy.md.
# Replace precedent.example.com with your own host name.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: precedent
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: { storage: 3Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: precedent
spec:
  # One process at a time can have the index. For more, see docs/operations.md.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: precedent }
  template:
    metadata:
      labels: { app: precedent }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # or the Service would add PRECEDENT_ variables of its own
      terminationGracePeriodSeconds: 30 # requests get 10 to finish, and then jobs get 10
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: precedent
          image: precedent:local
          imagePullPolicy: IfNotPresent
          env:
            - { name: PRECEDENT_PUBLIC_URL, value: "https://precedent.example.com" }
            - { name: PRECEDENT_METRICS_LISTEN, value: ":9091" }
          envFrom:
            - secretRef: { name: precedent }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: metrics, containerPort: 9091 }
          startupProbe: # migrations run before it listens
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: precedent }
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: precedent
spec:
  selector: { app: precedent }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: precedent
spec:
  tls:
    - hosts: [precedent.example.com]
      secretName: precedent-tls
  rules:
    - host: precedent.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: precedent
                port: { name: http }
