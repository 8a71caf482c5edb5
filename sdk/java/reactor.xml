<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds the client and the kit together, and lints all the Java that is written by hand. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.sideflow</groupId>
  <artifactId>sideflow-reactor</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <modules>
    <module>../../gen/java</module>
    <module>pom.xml</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <directory>target/reactor</directory>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <configLocation>checkstyle.xml</configLocation>
          <consoleOutput>true</consoleOutput>
          <sourceDirectories>
            <directory>${project.basedir}/src</directory>
            <directory>${project.basedir}/../../examples/order-payout/java/src</directory>
            <directory>${project.basedir}/../../test/hosts/java</directory>
            <directory>${project.basedir}/../../bench/kits/java</directory>
          </sourceDirectories>
        </configuration>
        <dependencies>
          <!-- The last release that runs on Java 17; likewise the formatter's. -->
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <artifact>com.google.googlejavaformat:google-java-format:1.28.0:jar:all-deps</artifact>
          <stripVersion>true</stripVersion>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
